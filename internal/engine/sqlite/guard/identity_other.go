//go:build !unix

package guard

import "errors"

// identify has nothing to tell on Windows, which lets nobody delete or move a file that SQLite has open.
func identify(string) (identity, error) { return identity{}, errors.ErrUnsupported }

func descriptors() []descriptor { return nil }

func formerPath(descriptor) string { return "" }
