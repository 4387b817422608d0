package guard

import (
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

const descriptorFolder = "/proc/self/fd"

// identify asks for no times. Once they have been read, Linux records a finer one at the next write, which the next
// sync must then store.
func identify(path string) (identity, error) {
	var stat unix.Statx_t
	switch err := unix.Statx(unix.AT_FDCWD, path, 0, unix.STATX_INO, &stat); {
	case err == nil:
		return identity{unix.Mkdev(stat.Dev_major, stat.Dev_minor), stat.Ino}, nil
	case isMissing(err):
		return identity{}, err
	}
	return identifyByStat(path) // an old kernel or a sandbox has no statx
}

// formerPath returns where a deleted file was.
func formerPath(d descriptor) string {
	target, _ := os.Readlink(descriptorFolder + "/" + strconv.Itoa(d.number))
	return strings.TrimSuffix(target, " (deleted)")
}
