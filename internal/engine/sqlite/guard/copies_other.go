//go:build !linux

package guard

func canSeeOtherCopies(Driver) bool { return false }

func hasOtherCopy(Driver, identity) bool { return false }

// sentry needs Linux's locks on open file descriptions.
type sentry struct{}

func postSentry(Driver, identity, companion) *sentry { return nil }

func (*sentry) seesOtherCopy() bool { return false }
func (*sentry) holdOpen()           {}
func (*sentry) excludeWriters()     {}
func (*sentry) admitWriters()       {}
func (*sentry) close(bool)          {}
