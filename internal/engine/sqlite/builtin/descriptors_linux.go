package builtin

import (
	"os"
	"unsafe"

	"modernc.org/libc"
	modernc "modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// LocksDescriptions implements guard.Driver.
func (Driver) LocksDescriptions() bool { return modernc.OFDLockingEnabled() }

// at returns the C value at an address.
func at[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }

// CountDescriptors implements guard.Driver from the list of open files that SQLite keeps. SQLite has no call for the
// list, so it is reached through a connection to the null device, which is on it too.
func (Driver) CountDescriptors(device, inode uint64, meanwhile func()) (count int, counted bool) {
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
	for entry != nil && (entry.FfileId.Fdev != device || entry.FfileId.Fino != inode) {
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
