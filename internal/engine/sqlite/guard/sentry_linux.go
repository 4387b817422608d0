package guard

import (
	"time"

	"golang.org/x/sys/unix"
)

// span is the bytes of a file that stand for one of SQLite's locks. They are part of its file format.
type span struct{ start, length int64 }

var (
	sharedLock = span{0x40000002, 510} // of the database: nobody may delete the logs
	writeLock  = span{120, 1}          // of the index
	inUseLock  = span{128, 1}          // of the index: nobody may clear it
)

// sentry notices a second copy of SQLite that opens the database later, and keeps it from doing harm until then.
//
// SQLite's locks belong to the process, so they do not bind a second copy in it. Locks on an open file description do.
// The sentry doubles SQLite's locks with those, on SQLite's own descriptors, which the keeper holds open.
type sentry struct {
	ours                    Driver
	index                   identity
	databaseFile, indexFile int
	// openings is an inotify descriptor for the index, or -1.
	openings int
	// alertUntil is when the last opening stops being suspect. Its event comes before its descriptor is listed.
	alertUntil time.Time
}

const alertTime = 100 * time.Millisecond

// postSentry returns nil if the program has no second copy of SQLite, or the system does not list descriptors.
func postSentry(ours Driver, database identity, index companion) *sentry {
	if otherDriver() == "" {
		return nil
	}
	databaseFiles, indexFiles := descriptorsOf(database), descriptorsOf(index.identity)
	if len(databaseFiles) == 0 || len(indexFiles) == 0 {
		return nil
	}
	s := &sentry{
		ours: ours, index: index.identity, databaseFile: databaseFiles[0], indexFile: indexFiles[0],
		openings: watchOpenings(index.path), alertUntil: time.Now().Add(alertTime),
	}
	s.holdOpen()
	return s
}

func watchOpenings(path string) int {
	watch, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		return -1
	}
	if _, err := unix.InotifyAddWatch(watch, path, unix.IN_OPEN); err != nil {
		unix.Close(watch)
		return -1
	}
	return watch
}

// seesOtherCopy relies on each copy of SQLite opening the index once, for all its connections.
func (s *sentry) seesOtherCopy() bool {
	var events [256]byte
	if read, _ := unix.Read(s.openings, events[:]); read > 0 || s.openings < 0 {
		s.alertUntil = time.Now().Add(alertTime)
	} else if s.alertUntil.IsZero() {
		return false
	} else if time.Now().After(s.alertUntil) {
		s.alertUntil = time.Time{} // after this last look
	}
	return len(descriptorsOf(s.index)) > 1
}

// lock can fail only where the file system has no such locks, which leaves SQLite's own.
func lock(file, command int, kind int16, bytes span) {
	_ = unix.FcntlFlock(uintptr(file), command, &unix.Flock_t{Type: kind, Start: bytes.start, Len: bytes.length})
}

// holdOpen keeps a second copy from clearing the index when it opens, and from deleting the logs when it closes.
func (s *sentry) holdOpen() {
	lock(s.indexFile, unix.F_OFD_SETLK, unix.F_RDLCK, inUseLock)
	s.lockDatabase(unix.F_RDLCK)
}

func (s *sentry) lockDatabase(kind int16) {
	if !s.ours.LocksDescriptions() { // or else SQLite's own lock is of this kind
		lock(s.databaseFile, unix.F_OFD_SETLK, kind, sharedLock)
	}
}

// excludeWriters needs the write lock. Two exclusive locks cannot overlap, so it makes SQLite's a shared one, which
// keeps other writers out as well, and adds its own.
func (s *sentry) excludeWriters() {
	lock(s.indexFile, unix.F_SETLK, unix.F_RDLCK, writeLock)
	lock(s.indexFile, unix.F_OFD_SETLK, unix.F_RDLCK, writeLock)
}

func (s *sentry) admitWriters() { lock(s.indexFile, unix.F_OFD_SETLK, unix.F_UNLCK, writeLock) }

// close leaves the lock on the index to go with SQLite's descriptor, unless the logs are to be tidied away. SQLite would
// take it for another process's, and keep them.
func (s *sentry) close(tidy bool) {
	if tidy {
		lock(s.indexFile, unix.F_OFD_SETLK, unix.F_UNLCK, inUseLock)
	}
	s.lockDatabase(unix.F_UNLCK)
	if s.openings >= 0 {
		unix.Close(s.openings)
	}
}
