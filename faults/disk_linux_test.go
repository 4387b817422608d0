package faults

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func init() { scripts = append(scripts, sendWhileSyncsFail) }

// failSyncs has the kernel answer this process's every fsync with EIO.
func failSyncs(t tester) {
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}, // the call's number
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: unix.SYS_FSYNC, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EIO)},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	check(t, unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
	program := &unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC,
		uintptr(unsafe.Pointer(program))); errno != 0 {
		t.Fatalf("seccomp: %v", errno)
	}
}

func sendWhileSyncsFail(c *child, path string) {
	r := start(c, sqlite.File(path, &sqlite.Options{BusyTimeout: patience}), quiet())
	check(c, r.CreateQueue(r.ctx, "q", nil))
	r.send(nil, nil)
	failSyncs(c)
	wantUnknown := func(err error) { wantError(c, err, errs.CodeOutcomeUnknown, "the outcome is unknown") }
	wantUnknown(sendInTx(r.ctx, r.Boss, nil))
	var senders sync.WaitGroup
	for range 16 {
		senders.Go(func() { wantUnknown(errorOf(r.Send(r.ctx, "q", nil, nil))) })
	}
	senders.Wait()
	wantUnknown(errorOf(r.Send(r.ctx, "q", nil, nil)))
	equal(c, "jobs before the crash", len(r.states()), 1)
	c.say("failed")
	c.awaitCue()
}

func TestAFailedSyncLeavesTheOutcomeUnknown(t *testing.T) {
	t.Parallel()
	path := enginetest.TempFile(t)
	sender := spawn(t, sendWhileSyncsFail, path)
	sender.expect("failed")
	sender.kill()
	equal(t, "jobs, with the one that recovery brings back", len(startFile(t, path, nil).states()), 2)
}

// smallDisk returns the folder of a new file system.
func smallDisk(t *testing.T, size string) string {
	folder := t.TempDir()
	if err := unix.Mount("tmpfs", folder, "tmpfs", 0, "size="+size); err != nil {
		t.Skipf("only root can mount a disk to fill (%v): TestDeletesFreeADatabaseAtItsSizeLimit stands in", err)
	}
	t.Cleanup(func() { check(t, unix.Unmount(folder, unix.MNT_DETACH)) })
	return folder
}

func TestDeletesFreeAFullDisk(t *testing.T) {
	t.Parallel()
	for name, disk := range map[string]struct {
		size    string
		payload int
		// byOthers has another file take what is free.
		byOthers bool
	}{
		"a tiny disk":         {size: "2m", payload: 500},
		"large jobs":          {size: "24m", payload: 20_000},
		"filled by a program": {size: "32m", payload: 20_000, byOthers: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := smallDisk(t, disk.size)
			path := filepath.Join(folder, "jobs.db")
			r := startFile(t, path, nil)
			jobs := make([]queue.JobInsert, 10)
			for i := range jobs {
				jobs[i].Data = strings.Repeat("x", disk.payload)
			}
			if disk.byOthers {
				r.fill(300, disk.payload)
				r.fill(10, disk.payload)
				equal(t, "the disk had room", os.WriteFile(filepath.Join(folder, "other"), make([]byte, 32<<20), 0o600) == nil, false)
			}
			for range 2 {
				var err error
				for _, batch := range [][]queue.JobInsert{jobs, jobs[:1]} {
					for err = nil; err == nil; {
						_, err = r.Insert(r.ctx, "q", batch, nil)
					}
				}
				wantError(t, err, errs.CodeDiskFull, "the disk is full")
				stored := len(r.states())

				// As an operator's command would, with an engine of its own.
				other := start(t, file(path), queue.Config{NoSupervise: true, NoSchedule: true, NoRegisterInstance: true})
				equal(t, "deleted jobs", must(other.DeleteAllJobs(r.ctx, "q"))(t), stored)
				check(t, other.Stop(r.ctx, nil))
				must(r.Insert(r.ctx, "q", jobs, nil))(t)
			}
			check(t, sqlite.CheckIntegrity(r.ctx, file(path)))
		})
	}
}
