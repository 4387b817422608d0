//go:build unix && !linux

package litefile

const descriptorFolder = "/dev/fd"

func identify(path string) (identity, error) { return identifyByStat(path) }

func formerPath(descriptor) string { return "" }
