package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/liteboss/liteboss/bench/contender"
	"github.com/liteboss/liteboss/bench/workload"
)

const (
	liteboss, litebossPostgres = contender.Liteboss, contender.LitebossPostgres
	river, riverPostgres       = contender.River, contender.RiverPostgres
	goqite, pgBoss, floor      = contender.Goqite, contender.PgBoss, contender.Floor
)

// row is one workload, and who runs it.
type row struct {
	key, title string
	contenders []string
	measure    func(*bench, workload.Order) (workload.Result, error)
	// figures are the results to print, each as a line of its own.
	figures []figure
}

type figure struct{ key, title string }

var (
	everyQueue = []string{liteboss, river, goqite, litebossPostgres, pgBoss, riverPostgres}
	withFloor  = append(slices.Clone(everyQueue), floor)
	rate       = []figure{{key: "rate"}}
	latency    = []figure{{key: "ms"}}
)

func timed(name string) func(*bench, workload.Order) (workload.Result, error) {
	return func(b *bench, order workload.Order) (workload.Result, error) {
		order.Milliseconds = b.scaled(700)
		return b.alone(order, name)
	}
}

func sized(name string, jobs int) func(*bench, workload.Order) (workload.Result, error) {
	return func(b *bench, order workload.Order) (workload.Result, error) {
		order.Jobs = b.jobs(jobs)
		return b.alone(order, name)
	}
}

var throughputRows = []row{
	{"one-sender", "One sender", withFloor, timed("one-sender"), rate},
	{"senders", "64 senders", withFloor, timed("senders"), rate},
	{"insert", "Batches of 1,000", append(slices.Clone(withFloor), contender.Copy), timed("insert"), rate},
	{"backlog", "Backlog, one-job handlers", []string{liteboss, river, goqite, litebossPostgres, riverPostgres}, sized("backlog", 20_000), rate},
	{"batches", "Backlog, batch handlers", []string{liteboss, litebossPostgres, pgBoss}, sized("batches", 60_000), rate},
}

// workflowRows are for one engine, since DBOS syncs its commits on Postgres and not on SQLite.
func workflowRows(contenders ...string) (rows []row) {
	for _, callers := range []int{1, 64} {
		rows = append(rows, row{strconv.Itoa(callers), fmt.Sprint("Callers: ", callers), contenders, func(b *bench, order workload.Order) (workload.Result, error) {
			order.Milliseconds, order.Workers = b.scaled(1500), callers
			return b.alone(order, workload.Workflows)
		}, rate})
	}
	return rows
}

func workersRow(title string, workers int) row {
	return row{strconv.Itoa(workers), title, []string{litebossPostgres, riverPostgres}, func(b *bench, order workload.Order) (workload.Result, error) {
		order.Workers = workers
		return sized("backlog", 40_000)(b, order)
	}, rate}
}

var workersRows = []row{workersRow("64 workers each", 64), workersRow("2,000 workers each", 2000)}

// featureRow drains a plain backlog, and then one with a feature.
func featureRow(key, title string, peers ...string) row {
	return row{key, title, append([]string{liteboss, litebossPostgres}, peers...), func(b *bench, order workload.Order) (workload.Result, error) {
		backlog := sized("backlog", 20_000)
		plainOrder, remove := b.newPlace(order.Contender, order.Synced)
		plain, err := backlog(b, plainOrder)
		if err = errors.Join(err, remove()); err != nil {
			return nil, err
		}
		order.Feature = key
		featured, err := backlog(b, order)
		return workload.Result{"rate": featured["rate"], "share": featured["rate"] / plain["rate"]}, err
	}, []figure{{"rate", "a second"}, {"share", "share of plain"}}}
}

var featureRows = []row{
	featureRow(contender.Failing, "Every first attempt fails", river, riverPostgres),
	featureRow("fifo", "key_strict_fifo, 1,000 keys in turn"),
	featureRow("singleton", "singleton, 1,000 keys in turn"),
	featureRow("groups", "GroupConcurrency 2, 200 groups in turn"),
	featureRow("group-runs", "The same, each group's 100 jobs in a run"),
	featureRow("rate", "RateLimit"),
	featureRow("max-size", "MaxSize"),
	featureRow("label", "One label"),
	featureRow("encrypt", "Encrypt"),
	featureRow("all", "Those four, MaxWait and Namespace"),
	featureRow("history", "History"),
	featureRow("max-active", "MaxActive"),
	featureRow("group-rate-10", "GroupRateLimit, 10 groups in turn"),
	featureRow("group-rate-10000", "GroupRateLimit, 10,000 groups in turn"),
	featureRow("group-rate-reached", "The same, with a limit of 2 that each reaches"),
	featureRow(contender.Eager, "Eager"),
}

var latencyRows = []row{
	{"same", "In one process", everyQueue, func(b *bench, order workload.Order) (workload.Result, error) {
		order.Jobs, order.Notify = b.scaled(30), true
		return b.alone(order, "latency")
	}, latency},
	{"across", "Across processes", everyQueue, func(b *bench, order workload.Order) (workload.Result, error) {
		order.Jobs, order.Notify = b.scaled(30), true
		results, err := b.together(order, "listen", "trickle")
		return first(results), err
	}, latency},
}

var contentionRows = []row{{"hammer", "", []string{liteboss, river, goqite}, (*bench).fourProcesses, []figure{
	{"rate", "Jobs a second"}, {"worst", "Worst send, ms"}, {"share", "Smallest share of the work, %"}, {"errors", "Errors"},
}}}

func (b *bench) fourProcesses(order workload.Order) (workload.Result, error) {
	order.Milliseconds = b.scaled(3000)
	results, err := b.together(order, "hammer", "hammer", "hammer", "hammer")
	total, least := workload.Result{}, first(results)["sent"]
	for _, result := range results {
		total["sent"] += result["sent"]
		total["errors"] += result["errors"]
		total["worst"], least = max(total["worst"], result["worst"]), min(least, result["sent"])
	}
	total["rate"], total["share"] = total["sent"]*1000/float64(order.Milliseconds), 100*least/total["sent"]
	return total, err
}

var behindFigures = []figure{{"ms", "fetch"}, {"first", "first fetch"}, {"send", "worst send meanwhile"}}

var behindRows = []row{
	{"key", "Busy singleton key", []string{liteboss, pgBoss}, sized("behind-key", 100_000), behindFigures},
	{"fifo", "Blocked FIFO key", []string{liteboss, pgBoss}, sized("behind-fifo", 100_000), behindFigures},
	{"group", "Full group", []string{liteboss, pgBoss}, sized("behind-group", 100_000), behindFigures},
}

func depthRow(kind, title string) row {
	return row{kind, title, []string{liteboss}, func(b *bench, large workload.Order) (workload.Result, error) {
		small, remove := b.newPlace(liteboss, large.Synced)
		large.Jobs, small.Jobs = b.jobs(1_000_000), 1000
		_, largeErr := b.alone(large, "fill-"+kind)
		_, smallErr := b.alone(small, "fill-"+kind)
		err := errors.Join(largeErr, smallErr)
		var times [2][]float64
		for turn := 0; turn < 6 && err == nil; turn++ {
			var result workload.Result
			result, err = b.alone([]workload.Order{small, large}[turn%2], "fetch")
			times[turn%2] = append(times[turn%2], result["ms"])
		}
		few, many := workload.Median(times[0]), workload.Median(times[1])
		return workload.Result{"few": few, "many": many, "ratio": many / few}, errors.Join(err, remove())
	}, []figure{{"few", "1,000 rows, ms"}, {"many", "1,000,000 rows, ms"}, {"ratio", "ratio"}}}
}

var depthRows = []row{
	depthRow("ready", "Ready"), depthRow("deferred", "Deferred"), depthRow("finished", "Finished"),
	depthRow("blocked", "Blocked"), depthRow("elsewhere", "Another queue's"),
}

var resourceRows = []row{
	{"idle", "Idle", []string{liteboss}, func(b *bench, order workload.Order) (workload.Result, error) {
		order.Milliseconds, order.Jobs = b.scaled(10_000), 1
		results, err := b.together(order, "idle", "trickle")
		return first(results), err
	}, []figure{{"cpu", "% of a core"}, {"pages", "pages written in 10 s"}, {"ms", "ms until another process's job starts"}}},
	{"memory", "Backlog of 100,000", []string{liteboss}, sized("memory", 100_000), []figure{{"MB", "peak MB"}}},
	{"memory", "Backlog of 1,000,000", []string{liteboss}, sized("memory", 1_000_000), []figure{{"MB", "peak MB"}}},
}

// section is one table.
type section struct {
	key, title string
	rows       []row
	synced     bool
	// maxRounds holds down the sections that take long and vary little.
	maxRounds int
}

var sections = []section{
	{"synced", "Jobs a second, every commit synced", throughputRows, true, 100},
	{"unsynced", "Jobs a second, synchronous=NORMAL and synchronous_commit=off", throughputRows, false, 3},
	{"workers", "Jobs a second on Postgres, with as many one-job workers", workersRows, true, 100},
	{"features", "Attempts of 64 one-job workers, with a feature on", featureRows, true, 3},
	{"eager", "Eager", eagerRows, true, 3},
	{"steps-sqlite", "Five-step workflows a second, synchronous=NORMAL", workflowRows(liteboss, contender.DBOS), false, 100},
	{"steps-postgres", "Five-step workflows a second, every commit synced", workflowRows(litebossPostgres, contender.DBOSPostgres), true, 100},
	{"latency", "Send to handler, median ms, a job every 20 to 50 ms", latencyRows, true, 3},
	{"contention", "Four processes sending to one file", contentionRows, true, 3},
	{"behind", "Fetch behind 100,000 jobs that cannot start, ms", behindRows, true, 3},
	{"depth", "Fetch among many rows, with no sync to hide behind", depthRows, false, 1},
	{"resources", "Resources", resourceRows, true, 1},
}

func (b *bench) runSections() error {
	for _, s := range sections {
		t := &table{title: s.title}
		for _, r := range s.rows {
			if !b.only.MatchString(s.key + "/" + r.key) {
				continue
			}
			if err := b.runRow(s, r, t); err != nil {
				return err
			}
		}
		t.print(b.out)
		if s.key == "synced" && b.chart != "" {
			if err := t.writeChart(b.chart); err != nil {
				return err
			}
		}
	}
	return nil
}

// runRow has the contenders take turns, so that a slow spell of the machine falls on them all.
func (b *bench) runRow(s section, r row, t *table) error {
	for range min(b.rounds, s.maxRounds) {
		for _, name := range r.contenders {
			if b.skip.MatchString(name) {
				continue
			}
			order, remove := b.newPlace(name, s.synced)
			result, err := r.measure(b, order)
			if err = errors.Join(err, remove()); err != nil {
				return fmt.Errorf("%s/%s, %s: %w", s.key, r.key, name, err)
			}
			for _, f := range r.figures {
				if value, ok := result[f.key]; ok {
					t.add(r.title, f.title, name, value)
				}
			}
		}
	}
	return nil
}

func first(results []workload.Result) workload.Result {
	if len(results) == 0 {
		return nil
	}
	return results[0]
}
