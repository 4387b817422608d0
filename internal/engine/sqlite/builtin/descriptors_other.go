//go:build !linux

package builtin

// LocksDescriptions implements guard.Driver.
func (Driver) LocksDescriptions() bool { return false }

// CountDescriptors implements guard.Driver.
func (Driver) CountDescriptors(_, _ uint64, _ func()) (count int, counted bool) { return 0, false }
