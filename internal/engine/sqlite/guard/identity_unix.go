//go:build unix

package guard

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

func identityOf(stat *unix.Stat_t) identity {
	return identity{uint64(stat.Dev), uint64(stat.Ino)} //nolint:unconvert // the types differ between systems
}

func identifyByStat(path string) (identity, error) {
	var stat unix.Stat_t
	if err := unix.Stat(path, &stat); err != nil {
		return identity{}, err
	}
	return identityOf(&stat), nil
}

// descriptors lists the process's open files, or none if the system does not tell.
func descriptors() (open []descriptor) {
	folder, err := os.Open(descriptorFolder)
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(0)
	for _, name := range names {
		var stat unix.Stat_t
		if number, err := strconv.Atoi(name); err == nil && unix.Fstat(number, &stat) == nil && stat.Mode&unix.S_IFMT == unix.S_IFREG {
			open = append(open, descriptor{identityOf(&stat), number, stat.Nlink == 0})
		}
	}
	return open
}
