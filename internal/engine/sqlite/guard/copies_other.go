//go:build !linux

package guard

func canSeeOtherCopies() bool { return false }

func hasOtherCopy(identity) bool { return false }

// sentry needs Linux's locks on open file descriptions.
type sentry struct{}

func postSentry(identity, companion) *sentry { return nil }

func (*sentry) seesOtherCopy() bool { return false }
func (*sentry) holdOpen()           {}
func (*sentry) excludeWriters()     {}
func (*sentry) admitWriters()       {}
func (*sentry) close()              {}
