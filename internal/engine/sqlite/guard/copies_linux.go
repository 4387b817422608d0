package guard

import (
	"os"
	"time"
)

func canSeeOtherCopies(ours Driver) bool {
	_, err := os.Stat(descriptorFolder)
	_, counted := ours.CountDescriptors(0, 0, func() {})
	return err == nil && counted
}

func descriptorsOf(file identity) (numbers []int) {
	for _, d := range descriptors() {
		if d.identity == file {
			numbers = append(numbers, d.number)
		}
	}
	return numbers
}

// hasOtherCopy reports whether the process has more descriptors of a file than our copy of SQLite has opened.
func hasOtherCopy(ours Driver, file identity) bool {
	if otherDriver() == "" || len(descriptorsOf(file)) == 0 {
		return false
	}
	// SQLite counts a descriptor a moment after it has opened it, so only a surplus that lasts is another's.
	for range 20 {
		var all int
		if own, counted := ours.CountDescriptors(file.device, file.inode, func() { all = len(descriptorsOf(file)) }); !counted || all <= own {
			return false
		}
		time.Sleep(5 * time.Millisecond)
	}
	return true
}
