package sqlite_test

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	modernc "modernc.org/sqlite"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// readTally opens connections that count, by name, the runs of generated queries that return rows.
type readTally struct {
	path string
	mu   sync.Mutex
	runs map[string]int
	// before, if set, precedes each run.
	before func(name string)
}

func startTallied(t *testing.T, strategy store.Strategy) (*queue.Boss, *readTally) {
	tally := &readTally{path: enginetest.TempFile(t), runs: map[string]int{}}
	pool := sql.OpenDB(tally)
	t.Cleanup(func() { pool.Close() })
	return start(t, enginetest.Force(sqlite.DB(pool, nil), strategy), quiet), tally
}

func (r *readTally) Driver() driver.Driver { return new(modernc.Driver) }

func (r *readTally) Connect(context.Context) (driver.Conn, error) {
	opened, err := r.Driver().Open(r.path + "?_pragma=journal_mode(WAL)&_pragma=synchronous(OFF)")
	return talliedConn{opened, r}, err
}

// during returns the runs that fn makes.
func (r *readTally) during(fn func()) map[string]int {
	r.mu.Lock()
	clear(r.runs)
	r.mu.Unlock()
	fn()
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.runs)
}

type talliedConn struct {
	driver.Conn
	tally *readTally
}

func (c talliedConn) Prepare(query string) (driver.Stmt, error) {
	statement, err := c.Conn.Prepare(query)
	if header, generated := strings.CutPrefix(query, "-- name: "); generated && err == nil {
		return talliedStatement{statement, strings.Fields(header)[0], c.tally}, nil
	}
	return statement, err
}

type talliedStatement struct {
	driver.Stmt
	name  string
	tally *readTally
}

func (s talliedStatement) QueryContext(ctx context.Context, args []driver.NamedValue) (driver.Rows, error) {
	s.tally.mu.Lock()
	s.tally.runs[s.name]++
	before := s.tally.before
	s.tally.mu.Unlock()
	if before != nil {
		before(s.name)
	}
	return s.Stmt.(driver.StmtQueryContext).QueryContext(ctx, args)
}

func mustInsert(t *testing.T, boss *queue.Boss, name string, count int, job func(i int) queue.JobInsert) {
	jobs := make([]queue.JobInsert, count)
	for i := range jobs {
		jobs[i] = job(i)
	}
	_, err := boss.Insert(t.Context(), name, jobs, nil)
	check(t, err)
}

func wantFetch(t *testing.T, boss *queue.Boss, name string, options *queue.FetchOptions, count int) {
	if jobs, err := boss.Fetch(t.Context(), name, options); err != nil || len(jobs) != count {
		t.Errorf("fetched %d jobs, want %d: %v", len(jobs), count, err)
	}
}

// The first fetch is held in its search, so that the others wait together.
func TestOneJobFetchesShareAWalk(t *testing.T) {
	t.Parallel()
	const callers, run = 20, 10
	for _, strategy := range []store.Strategy{store.Merged, store.Crowded} {
		for policy, options := range map[queue.Policy]*queue.FetchOptions{
			queue.PolicySingleton: nil, queue.PolicyKeyStrictFIFO: nil,
			queue.PolicyStandard: {GroupConcurrency: queue.GroupConcurrency{Default: 2}},
		} {
			synctest.Test(t, func(t *testing.T) {
				boss, tally := startTallied(t, strategy)
				check(t, boss.CreateQueue(t.Context(), "runs", &queue.QueueOptions{Policy: policy}))
				mustInsert(t, boss, "runs", callers*run, func(i int) queue.JobInsert {
					return queue.JobInsert{SingletonKey: strconv.Itoa(i / run), Group: queue.Group{ID: strconv.Itoa(i / run)}}
				})
				gathered := make(chan struct{})
				tally.before = func(name string) {
					if name == "WalkJobs" {
						<-gathered
					}
				}
				runs := tally.during(func() {
					var fetching sync.WaitGroup
					for range callers {
						fetching.Go(func() { wantFetch(t, boss, "runs", options, 1) })
						synctest.Wait()
					}
					close(gathered)
					fetching.Wait()
				})
				if runs["WalkJobs"] != 2 {
					t.Errorf("%s, %s: the fetches ran %v", strategy, policy, runs)
				}
			})
		}
	}
}

func TestABatchCountsItsGroupOnceToFindItAndOnceToNarrowIt(t *testing.T) {
	t.Parallel()
	boss, tally := startTallied(t, store.AnyStrategy)
	mustInsert(t, boss, "q", 200, func(int) queue.JobInsert { return queue.JobInsert{Group: queue.Group{ID: "g"}} })
	options := &queue.FetchOptions{BatchSize: 100, GroupConcurrency: queue.GroupConcurrency{Default: 150}}
	wantFetch(t, boss, "q", options, 100)
	if runs := tally.during(func() { wantFetch(t, boss, "q", options, 50) }); runs["CountActiveInGroup"]+runs["ActiveGroupCounts"] != 2 {
		t.Errorf("the fetch ran %v", runs)
	}
	plans := queryPlans(t)
	for _, name := range []string{"WalkJobs", "WalkLabelledJobs", "JobsWithinGroupLimits"} {
		if slices.ContainsFunc(plans[name], func(step string) bool { return strings.Contains(step, "liteboss_job_active (name=? AND group_id") }) {
			t.Errorf("%s counts a group for each job", name)
		}
	}
}

func TestFetchesAreAsCheapAsEverOnceACrowdHasGone(t *testing.T) {
	t.Parallel()
	boss, tally := startTallied(t, store.AnyStrategy)
	check(t, boss.CreateQueue(t.Context(), "fifo", &queue.QueueOptions{Policy: queue.PolicyKeyStrictFIFO}))
	fetch := func(count int) map[string]int { return tally.during(func() { wantFetch(t, boss, "fifo", nil, count) }) }
	mustInsert(t, boss, "fifo", crowd, func(int) queue.JobInsert { return queue.JobInsert{SingletonKey: "busy"} })
	fetch(1)
	fetch(0)
	if runs := fetch(0); runs["NextHead"] == 0 {
		t.Fatalf("a fetch behind the crowd ran %v", runs)
	}
	_, err := boss.DeleteAllJobs(t.Context(), "fifo")
	check(t, err)
	mustInsert(t, boss, "fifo", 100, func(i int) queue.JobInsert { return queue.JobInsert{SingletonKey: strconv.Itoa(i)} })
	fetch(1)
	if runs := fetch(1); runs["NextHead"]+runs["BusyKeys"] > 0 {
		t.Errorf("the second fetch after the crowd ran %v", runs)
	}
}

// The walk starts again behind each long run, and must not take the jobs before it twice.
func TestMergedFetchesFindTheJobsBetweenLongRuns(t *testing.T) {
	t.Parallel()
	for policy, options := range map[queue.Policy]*queue.FetchOptions{
		queue.PolicySingleton: nil, queue.PolicyStandard: {GroupConcurrency: queue.GroupConcurrency{Default: 1}},
	} {
		synctest.Test(t, func(t *testing.T) {
			boss, tally := startTallied(t, store.Merged)
			check(t, boss.CreateQueue(t.Context(), "runs", &queue.QueueOptions{Policy: policy}))
			mustInsert(t, boss, "runs", 1603, func(i int) queue.JobInsert {
				if i == 0 && options != nil {
					return queue.JobInsert{}
				}
				run := strconv.Itoa((i + 799) / 800)
				return queue.JobInsert{SingletonKey: run, Group: queue.Group{ID: run}}
			})
			tx, err := boss.BeginTx(t.Context())
			check(t, err)
			runs := tally.during(func() {
				var fetching sync.WaitGroup
				for _, count := range []int{1, 1, 1, 1, 0} {
					fetching.Go(func() { wantFetch(t, boss, "runs", options, count) })
					synctest.Wait()
				}
				check(t, tx.Commit())
				fetching.Wait()
			})
			if runs["WalkJobs"] != 2 {
				t.Errorf("%s: the fetches ran %v", policy, runs)
			}
		})
	}
}

func TestAFetchBehindACrowdOutlivesTheOneThatWasToSearchForIt(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		boss, tally := startTallied(t, store.Crowded)
		mustInsert(t, boss, "q", 2, func(int) queue.JobInsert { return queue.JobInsert{} })
		gathered := make(chan struct{})
		tally.before = func(name string) {
			if name == "NextJobs" {
				<-gathered
			}
		}
		ctx, cancel := context.WithCancel(t.Context())
		var fetching sync.WaitGroup
		for _, fetch := range []func(){
			func() { wantFetch(t, boss, "q", nil, 1) },
			func() {
				if _, err := boss.Fetch(ctx, "q", nil); !errors.Is(err, context.Canceled) {
					t.Errorf("the cancelled fetch returned %v", err)
				}
			},
			func() { wantFetch(t, boss, "q", nil, 1) },
			cancel,
		} {
			fetching.Go(fetch)
			synctest.Wait()
		}
		close(gathered)
		fetching.Wait()
	})
}
