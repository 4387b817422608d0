//go:build unix && !linux

package guard

const descriptorFolder = "/dev/fd"

func identify(path string) (identity, error) { return identifyByStat(path) }

func formerPath(descriptor) string { return "" }
