package guard

import (
	"os"
	"time"
	"unsafe"

	"modernc.org/libc"
	sqlite3 "modernc.org/sqlite/lib"
)

func canSeeOtherCopies() bool {
	_, err := os.Stat(descriptorFolder)
	_, counted := countOwnDescriptors(identity{}, func() {})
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
func hasOtherCopy(file identity) bool {
	if otherDriver() == "" || len(descriptorsOf(file)) == 0 {
		return false
	}
	// SQLite counts a descriptor a moment after it has opened it, so only a surplus that lasts is another's.
	for range 20 {
		var all int
		if own, counted := countOwnDescriptors(file, func() { all = len(descriptorsOf(file)) }); !counted || all <= own {
			return false
		}
		time.Sleep(5 * time.Millisecond)
	}
	return true
}

// at returns the C value at an address.
func at[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }

// countOwnDescriptors reads the list of open files that our copy of SQLite keeps, and calls meanwhile while none can
// close. SQLite has no call for the list, so it is reached through a connection to the null device, which is on it too.
func countOwnDescriptors(file identity, meanwhile func()) (count int, counted bool) {
	tls := libc.NewTLS()
	defer tls.Close()
	null, nullErr := libc.CString(os.DevNull)
	defer libc.Xfree(tls, null)
	vfs, vfsErr := libc.CString("unix")
	defer libc.Xfree(tls, vfs)
	if nullErr != nil || vfsErr != nil {
		return 0, false
	}
	const pointerSize = int(unsafe.Sizeof(uintptr(0)))
	result := tls.Alloc(pointerSize)
	defer tls.Free(pointerSize)

	code := sqlite3.Xsqlite3_open_v2(tls, null, result, sqlite3.SQLITE_OPEN_READONLY, vfs)
	db := *at[uintptr](result)
	defer sqlite3.Xsqlite3_close(tls, db)
	if code != sqlite3.SQLITE_OK || sqlite3.Xsqlite3_file_control(tls, db, 0, sqlite3.SQLITE_FCNTL_FILE_POINTER, result) != sqlite3.SQLITE_OK {
		return 0, false
	}
	listLock := sqlite3.Xsqlite3_mutex_alloc(tls, sqlite3.SQLITE_MUTEX_STATIC_VFS1)
	sqlite3.Xsqlite3_mutex_enter(tls, listLock)
	defer sqlite3.Xsqlite3_mutex_leave(tls, listLock)

	entry := at[sqlite3.TunixInodeInfo](at[sqlite3.TunixFile](*at[uintptr](result)).FpInode)
	for entry.FpPrev != 0 {
		entry = at[sqlite3.TunixInodeInfo](entry.FpPrev)
	}
	for entry != nil && (identity{entry.FfileId.Fdev, entry.FfileId.Fino}) != file {
		entry = at[sqlite3.TunixInodeInfo](entry.FpNext)
	}
	if entry != nil {
		sqlite3.Xsqlite3_mutex_enter(tls, entry.FpLockMutex)
		defer sqlite3.Xsqlite3_mutex_leave(tls, entry.FpLockMutex)
		count = int(entry.FnRef)
		// A closed connection's descriptor stays open while another has a lock.
		for unused := entry.FpUnused; unused != 0; unused = at[sqlite3.TUnixUnusedFd](unused).FpNext {
			count++
		}
	}
	meanwhile()
	return count, true
}
