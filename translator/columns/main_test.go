package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// An edit replaces the first occurrence of a text in a file.
type edit struct{ file, old, new string }

var (
	sqliteColumn   = edit{"queries/sqlite/schema/job.sql", "  group_tier TEXT,\n", "  group_tier TEXT,\n  tenant TEXT,\n"}
	postgresColumn = edit{"queries/postgres/schema/2-job.sql", "  group_tier text,\n", "  group_tier text,\n  tenant text,\n"}
)

// faultsAfter returns the findings in an edited copy of the repository, each after its file and without its line.
func faultsAfter(t *testing.T, edits ...edit) (faults []string) {
	t.Helper()
	root := t.TempDir()
	for _, folder := range []string{"queries", "generated", "queue", "internal/store", "internal/front/wire"} {
		if err := os.CopyFS(filepath.Join(root, folder), os.DirFS("../../"+folder)); err != nil {
			t.Fatal(err)
		}
	}
	for _, e := range edits {
		path := filepath.Join(root, e.file)
		text, err := os.ReadFile(path)
		if err != nil || !strings.Contains(string(text), e.old) {
			t.Fatalf("%s has no %q: %v", e.file, e.old, err)
		}
		if err := os.WriteFile(path, []byte(strings.Replace(string(text), e.old, e.new, 1)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	_, findings, err := check(root)
	if err != nil {
		return []string{err.Error()}
	}
	for _, found := range findings {
		faults = append(faults, found.File+": "+found.Message)
	}
	return faults
}

func TestANewJobColumnFailsEachPlaceThatMustCarryIt(t *testing.T) {
	t.Parallel()
	want := []string{
		"queries/postgres/copy.sql: a copy does not read job.tenant",
		"queries/postgres/copy.sql: WriteJobRows does not write job.tenant",
		"queries/postgres/fail.sql: FailJobs/fitted does not write job.tenant",
		"queries/postgres/fail.sql: FailJobs/crowded_out does not write job.tenant",
		"queries/postgres/fail.sql: FailJobs/dead_letters does not write job.tenant",
		"queries/postgres/redrive.sql: InsertRedrivenJobs does not write job.tenant",
		"queries/postgres/schedules.sql: InsertBridge does not write job.tenant",
		"queries/postgres/send.sql: InsertJobs does not write job.tenant",
		"queries/postgres/send.sql: InsertFreshJobs does not write job.tenant",
		"queries/postgres/update.sql: UpdateJobs does not write job.tenant",
		"queries/sqlite/copy.sql: a copy does not read job.tenant",
		"queries/sqlite/copy.sql: WriteJobRow does not write job.tenant",
		"queries/sqlite/fail.sql: InsertDeadLetters does not write job.tenant",
		"queries/sqlite/redrive.sql: InsertRedrivenJobs does not write job.tenant",
		"queries/sqlite/schedules.sql: InsertBridge does not write job.tenant",
		"queries/sqlite/send.sql: InsertJobs does not write job.tenant",
		"queries/sqlite/update.sql: UpdateJob does not write job.tenant",
	}
	got := faultsAfter(t, sqliteColumn, postgresColumn)
	for _, fault := range want {
		if !slices.Contains(got, fault) {
			t.Errorf("nothing says %q in:\n%s", fault, strings.Join(got, "\n"))
		}
	}
}

func TestEachKindOfOmissionIsNamed(t *testing.T) {
	t.Parallel()
	field := func(file, name string) edit {
		return edit{file, "type " + name + " struct {\n", "type " + name + " struct {\n\tTenant string\n"}
	}
	excuse := func(lines string) edit { return edit{excusesFile, "\ntoJob:", "\n" + lines + "\ntoJob:"} }
	for want, change := range map[string]edit{
		"postgres has no job.tenant": sqliteColumn,
		"sqlite has no job.tenant":   {"queries/postgres/schema/2-job.sql", "ADD PRIMARY KEY (name, id)", "ADD COLUMN tenant text"},
		"a copy does not read note.text": {
			"queries/sqlite/schema/job.sql", "-- plan: createTableJobDependency\n",
			"CREATE TABLE liteboss_note (text TEXT);\n\n-- plan: createTableJobDependency\n",
		},
		"the rewind of a wrong clock does not write job.woken":                       {postgresColumn.file, postgresColumn.old, "  woken timestamptz,\n"},
		"the rewind of a wrong clock does not write job.woken_on":                    {sqliteColumn.file, sqliteColumn.old, "  woken_on INTEGER,\n"},
		"PutSchedule/conflict does not write schedule.data":                          {"queries/sqlite/schedules.sql", "data = excluded.data,", ""},
		"toJob does not read LitebossJob.Tenant":                                     field("generated/sqlite/models.go", "LitebossJob"),
		"toQueue does not read PgbossQueue.Tenant":                                   field("generated/postgres/models.go", "PgbossQueue"),
		"insertRun does not set InsertJobsParams.Tenant":                             field("generated/sqlite/send.sql.go", "InsertJobsParams"),
		"queue.withData does not read Job.Tenant":                                    field("internal/store/job.go", "Job"),
		"store.SameOptions does not read NewJob.Tenant":                              field("internal/store/job.go", "NewJob"),
		"wire.queueOf does not read Queue.Tenant":                                    field("queue/queue.go", "Queue"),
		"priority is excused at InsertJobs, but queries/sqlite/send":                 excuse("InsertJobs:\n  priority: Untrue."),
		"InsertJobs has no tenant to leave out":                                      excuse("InsertJobs:\n  tenant: There is none."),
		"tenant needs a reason":                                                      excuse("InsertJobs:\n  tenant:"),
		"there is no queue/internal/sqlitestore.toJob, or no generated/sqlite.Liteb": {"queue/internal/sqlitestore/rows.go", "func toJob(", "func asJob("},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			if got := strings.Join(faultsAfter(t, change), "\n"); !strings.Contains(got, want) {
				t.Errorf("got:\n%s", got)
			}
		})
	}
}

func TestTheRepositoryCarriesEveryColumn(t *testing.T) {
	t.Parallel()
	if faults := faultsAfter(t); faults != nil {
		t.Error(strings.Join(faults, "\n"))
	}
}
