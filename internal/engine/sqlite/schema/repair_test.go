package schema

import (
	"context"
	"database/sql"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	_ "modernc.org/sqlite"

	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/engine/sqlite/guard"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queries"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expand lets a test write @ for the prefix.
func expand(sql string) string { return strings.ReplaceAll(sql, "@", prefix) }

func tryDeclare(ddl string) (*declaration, error) {
	return declare(fstest.MapFS{"schema.sql": {Data: []byte(expand(ddl))}}, "*.sql")
}

// file is a database on one connection, with foreign keys on.
type file struct {
	*testing.T
	pool *sql.DB
}

func newFile(t *testing.T, script string) file {
	t.Helper()
	pool, err := sql.Open("sqlite", ":memory:?_pragma=foreign_keys(ON)")
	check(t, err)
	t.Cleanup(func() { pool.Close() })
	pool.SetMaxOpenConns(1)
	_, err = pool.Exec(expand(script))
	check(t, err)
	return file{t, pool}
}

// ask returns a script's last rows, or its error, on one line.
func (f file) ask(script string) string {
	rows, err := queryText(f.Context(), f.pool, expand(script))
	if err != nil {
		return "error: " + err.Error()
	}
	var lines []string
	for _, row := range rows {
		lines = append(lines, strings.Join(row, ","))
	}
	return strings.Join(lines, " ")
}

func (f file) schema() string {
	return f.ask("SELECT name, rootpage, coalesce(sql, '') FROM sqlite_schema")
}

func (f file) plan(ddl string) *plan {
	f.Helper()
	d, err := tryDeclare(ddl)
	check(f.T, err)
	found, err := readCatalog(f.Context(), f.pool)
	check(f.T, err)
	return d.compare(found)
}

func (f file) repair(ddl string) error {
	f.Helper()
	p := f.plan(ddl)
	source := conn.Source{Borrowed: true, BusyTimeout: time.Minute, Open: func() (*sql.DB, *guard.Guard, error) { return f.pool, nil, nil }}
	db := conn.New(source, store.Unattended(false, false))
	defer db.Close()
	return db.Open(f.Context(), func(ctx context.Context, db conn.Opening) error {
		return db.Alter(ctx, func(ctx context.Context, tx *conn.Tx) error { return p.apply(ctx, tx.Raw) })
	})
}

func TestWhatIsNotDrift(t *testing.T) {
	const declared = `
		CREATE TABLE @t (
			id INTEGER PRIMARY KEY, -- a comment, with a comma (and a parenthesis
			a TEXT NOT NULL DEFAULT 'x, -- y' CHECK (a <> ''),
			b INTEGER DEFAULT -1,
			c TEXT,
			CONSTRAINT one UNIQUE (a, b)
		) STRICT;
		CREATE INDEX @i ON @t (a, b DESC) WHERE b = 1;
		CREATE TRIGGER @g AFTER DELETE ON @t BEGIN SELECT old.a; END;`
	for name, script := range map[string]string{
		"another spelling": `
			create table if not exists "LITEBOSS_T"([C] text null default null collate binary, 'b' integer default (-1),
				"A" /* ) */ text default 'x, -- y' not null, ` + "`id`" + ` integer,
				unique(a,b) check((a!='')), primary key(id asc))strict;
			create index if not exists [@I] on "@t"("a" asc,b desc)where(b==1);
			create trigger if not exists "@g" after delete on @t begin /**/ select OLD."a" ; end;`,
		"unknown things": declared + `
			ALTER TABLE @t ADD COLUMN d TEXT CHECK (d <> '') REFERENCES @u (x) ON DELETE SET NULL NOT DEFERRABLE;
			ALTER TABLE @t ADD COLUMN e INT CONSTRAINT positive CHECK (b > 0);
			CREATE TABLE @u (x PRIMARY KEY); CREATE INDEX @j ON @t (d); CREATE VIEW @v AS SELECT 1;
			CREATE TRIGGER @t AFTER INSERT ON @t BEGIN SELECT 1; END;`,
		"a later release's forms of what is declared": `
			CREATE TABLE @t (id INTEGER PRIMARY KEY, a TEXT NOT NULL DEFAULT 'x, -- y' CHECK (a <> '' OR d), b INTEGER DEFAULT -1,
				c TEXT, d INT, CONSTRAINT one UNIQUE (a, b, d)) STRICT;
			CREATE TABLE @u (x);
			CREATE INDEX @i ON @t (a, d, b DESC) WHERE b = 1;
			CREATE TRIGGER @g AFTER DELETE ON @t BEGIN SELECT old.a; DELETE FROM @u; END;`,
	} {
		if report := newFile(t, script).plan(declared).report; !report.OK {
			t.Errorf("%s: %+v", name, report)
		}
	}
}

const (
	plain     = "CREATE TABLE @t (id INTEGER PRIMARY KEY, a TEXT, b INTEGER) STRICT;"
	plainRows = "INSERT INTO @t (id, a, b) VALUES (3, '7', 1), (9, '8', 1);"
	// rebuilt differs from plain in a way that needs a rebuild.
	rebuilt  = "CREATE TABLE @t (id INTEGER PRIMARY KEY, a TEXT NOT NULL, b INTEGER) STRICT;"
	withoutB = "CREATE TABLE @t (id INTEGER PRIMARY KEY, a TEXT) STRICT;\n-- retired: column @t.b"
	listAll  = "SELECT name FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY name"
)

func TestWhatIsRetiredIsReported(t *testing.T) {
	report := newFile(t, plain).plan(withoutB).report
	if report.OK || len(report.Retired) != 1 || report.Retired[0] != "column liteboss_t.b" {
		t.Errorf("%+v", report)
	}
}

// withColumns declares table t with an id and more.
func withColumns(more string) string {
	return "CREATE TABLE @t (id INTEGER PRIMARY KEY, " + more + ") STRICT;"
}

func TestRepair(t *testing.T) {
	for name, c := range map[string]struct{ file, declared, ask, want string }{
		"added column":          {plain + plainRows, withColumns("c INT NOT NULL DEFAULT 5, a TEXT, b INTEGER"), "SELECT * FROM @t", "3,7,1,5 9,8,1,5"},
		"added unique column":   {plain + plainRows, withColumns("a TEXT, b INTEGER, c INT DEFAULT 5, d INT UNIQUE"), "UPDATE @t SET d = c", "error: UNIQUE constraint failed"},
		"added stored column":   {plain + plainRows, withColumns("a TEXT, b INTEGER, c INT AS (id * 2) STORED"), "SELECT c FROM @t", "6 18"},
		"added computed column": {plain + plainRows, withColumns("a TEXT, b INTEGER, c INT NOT NULL DEFAULT (1 + 1)"), "SELECT c FROM @t", "2 2"},
		"retired column":        {plain + plainRows, withoutB, "SELECT * FROM @t", "3,7 9,8"},
		"changed type":          {plain + plainRows, withColumns("a INTEGER, b TEXT"), "SELECT typeof(a), typeof(b) FROM @t", "integer,text integer,text"},
		"added NOT NULL":        {plain + plainRows, rebuilt, "UPDATE @t SET a = NULL", "error: NOT NULL constraint failed"},
		"dropped NOT NULL":      {rebuilt + plainRows, plain, "UPDATE @t SET a = NULL RETURNING id", "3 9"},
		"default's letter case": {withColumns("a TEXT DEFAULT 'x'"), withColumns("a TEXT DEFAULT 'X'"), "INSERT INTO @t DEFAULT VALUES RETURNING a", "X"},
		"changed collation":     {plain + "INSERT INTO @t (a) VALUES ('x')", withColumns("a TEXT COLLATE NOCASE, b INTEGER"), "SELECT id FROM @t WHERE a = 'X'", "1"},
		"added check":           {plain + plainRows, withColumns("a TEXT, b INTEGER CHECK (b < 2)"), "UPDATE @t SET b = 2", "error: CHECK constraint failed"},
		"widened check":         {withColumns("b INT CHECK (b < 2)"), withColumns("b INT CHECK (b < 3)"), "INSERT INTO @t VALUES (1, 2) RETURNING b", "2"},
		"widened named check": {
			withColumns("b INT, CONSTRAINT c CHECK (b < 2)"), withColumns("b INT, CONSTRAINT c CHECK (b < 3)"),
			"INSERT INTO @t VALUES (1, 2) RETURNING b", "2",
		},
		"retired check": {
			withColumns("b INT, CONSTRAINT c CHECK (b < 2)"), withColumns("b INT") + "\n-- retired: constraint @t.c",
			"INSERT INTO @t VALUES (1, 2) RETURNING b", "2",
		},
		"changed key": {
			plain + plainRows, "CREATE TABLE @t (id INTEGER, a TEXT, b INTEGER, PRIMARY KEY (a, b)) STRICT",
			"UPDATE @t SET id = 0; SELECT rowid, * FROM @t", "3,0,7,1 9,0,8,1",
		},
		"added row number": {"CREATE TABLE @t (a TEXT) STRICT; INSERT INTO @t (rowid, a) VALUES (4, 'x')", withColumns("a TEXT"), "SELECT id, a FROM @t", "4,x"},
		"made STRICT":      {strings.Replace(plain, "STRICT", "", 1) + plainRows, plain, "UPDATE @t SET b = 'x'", "error: cannot store TEXT"},
		"rowid removed":    {plain + plainRows, strings.Replace(plain, "STRICT", "STRICT, WITHOUT ROWID", 1), "SELECT rowid FROM @t", "error: no such column"},
		"rowid restored":   {strings.Replace(plain, "STRICT", "WITHOUT ROWID, STRICT", 1) + plainRows, plain, "SELECT rowid FROM @t", "3 9"},
		"autoincrement goes on": {
			"CREATE TABLE @t (id INTEGER PRIMARY KEY AUTOINCREMENT) ; INSERT INTO @t VALUES (1), (9); DELETE FROM @t WHERE id = 9",
			"CREATE TABLE @t (id INTEGER PRIMARY KEY AUTOINCREMENT) STRICT", "INSERT INTO @t DEFAULT VALUES RETURNING id", "10",
		},

		"added index":       {plain + plainRows, plain + "CREATE INDEX @i ON @t (a)", listAll, "@i @t"},
		"changed index":     {plain + "CREATE INDEX @i ON @t (a, b)", plain + "CREATE INDEX @i ON @t (b, a)", "SELECT name FROM pragma_index_info('@i')", "b a"},
		"index made unique": {plain + plainRows + "CREATE INDEX @i ON @t (a)", plain + "CREATE UNIQUE INDEX @i ON @t (a)", "UPDATE @t SET a = ''", "error: UNIQUE constraint failed"},
		"changed predicate": {
			plain + plainRows + "CREATE UNIQUE INDEX @i ON @t (a) WHERE b = 1", plain + "CREATE UNIQUE INDEX @i ON @t (a) WHERE b = 2",
			"UPDATE @t SET a = '' RETURNING id", "3 9",
		},
		"index that followed a renamed column": {
			plain + "CREATE INDEX @i ON @t (a); ALTER TABLE @t RENAME a TO z", plain + "CREATE INDEX @i ON @t (a)",
			"SELECT name FROM pragma_index_info('@i')", "a",
		},
		"changed trigger": {
			plain + plainRows + "CREATE TRIGGER @g AFTER DELETE ON @t BEGIN SELECT RAISE(ABORT, 'old'); END",
			plain + "CREATE TRIGGER @g AFTER DELETE ON @t BEGIN SELECT RAISE(ABORT, 'new'); END", "DELETE FROM @t", "error: failed: new",
		},
		"retired table, index and trigger": {
			plain + "CREATE TABLE @u (x); CREATE INDEX @k ON @u (x); CREATE INDEX @i ON @t (b); CREATE TRIGGER @g AFTER DELETE ON @t BEGIN SELECT old.b; END",
			withoutB + "\n-- retired: table @u\n-- retired: index @k\n-- retired: index @i\n-- retired: trigger @g", listAll, "@t",
		},
		"a retired name on the application's table": {
			plain + "CREATE TABLE app (x); CREATE INDEX @i ON app (x)", rebuilt + "\n-- retired: index @i", listAll, "app @i @t",
		},

		"unknown columns keep their data": {
			withColumns(`a TEXT, "new, ""one""" BLOB DEFAULT x'41', b INTEGER, twice INT GENERATED ALWAYS AS (id * 2)`) + plainRows +
				`UPDATE @t SET "new, ""one""" = x'42' WHERE id = 3`,
			rebuilt, "INSERT INTO @t (a, b) VALUES ('', 0); SELECT * FROM @t", "3,7,B,1,6 9,8,A,1,18 10,,A,0,20",
		},
		"an unknown column keeps its check": {
			withColumns("a TEXT, b INTEGER, c INT -- last\n, CHECK (c > b)") + plainRows, rebuilt, "UPDATE @t SET c = 0", "error: CHECK constraint failed",
		},
		"an unknown column keeps its foreign key": {
			"CREATE TABLE app (x INTEGER PRIMARY KEY); INSERT INTO app VALUES (1);" +
				withColumns("a TEXT, b INTEGER, c INT DEFAULT 1 REFERENCES app ON DELETE SET NULL") + plainRows,
			rebuilt, "DELETE FROM app; SELECT id FROM @t WHERE c IS NULL", "3 9",
		},
		"an unknown named check stays": {
			withColumns("a TEXT CONSTRAINT later CHECK (a <> ''), b INTEGER") + plainRows, rebuilt, "UPDATE @t SET a = ''", "error: failed: later",
		},
		"unknown indexes and tables stay": {
			plain + "CREATE INDEX mine ON @t (b); CREATE INDEX @later ON @t (a); CREATE TABLE @notes (x)", rebuilt, listAll, "@later @notes @t mine",
		},
		"the application's triggers stay and do not fire": {
			plain + plainRows + `CREATE TABLE log (x);
				CREATE TRIGGER added AFTER INSERT ON @t BEGIN INSERT INTO log VALUES ('+' || new.id); END;
				CREATE TRIGGER gone AFTER DELETE ON @T BEGIN INSERT INTO log VALUES ('-' || old.id); END;
				CREATE TABLE app (x); CREATE TRIGGER theirs AFTER INSERT ON app BEGIN DELETE FROM @t WHERE id = new.x; END`,
			rebuilt, "INSERT INTO @t (a) VALUES (''); INSERT INTO app VALUES (3); SELECT * FROM log", "+10 -3",
		},
		"the application's views stay, broken or not": {
			plain + plainRows + "CREATE VIEW v AS SELECT * FROM @t; CREATE VIEW broken AS SELECT * FROM nowhere", rebuilt, "SELECT * FROM v", "3,7,1 9,8,1",
		},
		"the application's foreign keys stay, broken or not": {
			plain + plainRows + `CREATE TABLE app (x REFERENCES @t ON DELETE CASCADE);
				PRAGMA foreign_keys = OFF; INSERT INTO app VALUES (3), (9), (99); PRAGMA foreign_keys = ON`,
			rebuilt, "DELETE FROM @t WHERE id = 9; SELECT * FROM app", "3 99",
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFile(t, c.file)
			if f.plan(c.declared).report.OK {
				t.Fatal("no drift was found")
			}
			rows := f.ask("SELECT count(*) FROM @t")
			check(t, f.repair(c.declared))
			if report := f.plan(c.declared).report; !report.OK {
				t.Errorf("drift is left: %+v", report)
			}
			if got := f.ask("SELECT count(*), (SELECT * FROM pragma_integrity_check) FROM @t"); got != rows+",ok" {
				t.Errorf("rows and integrity: %s, want %s,ok", got, rows)
			}
			got, want := f.ask(c.ask), expand(c.want)
			if reason, fails := strings.CutPrefix(want, "error: "); got != want && (!fails || !strings.Contains(got, reason)) {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestAnAddedColumnCopiesNoRow(t *testing.T) {
	const where = "SELECT rootpage FROM sqlite_schema WHERE name = '@t'"
	f := newFile(t, plain+plainRows)
	before := f.ask(where)
	check(t, f.repair(withColumns("a TEXT, b INTEGER, c INT NOT NULL DEFAULT 0 CHECK (c < 2)")))
	if after := f.ask(where); after != before {
		t.Fatalf("the table moved from page %s to %s", before, after)
	}
}

func TestARefusedRepairChangesNothing(t *testing.T) {
	const misfit = "table @t: a row does not fit: "
	for name, c := range map[string]struct{ file, declared, want string }{
		"a NULL":             {plain + "INSERT INTO @t (id) VALUES (1)", withColumns("a TEXT NOT NULL ON CONFLICT IGNORE DEFAULT '', b INTEGER"), "NOT NULL constraint failed: @t.a"},
		"a type":             {plain + "INSERT INTO @t (a) VALUES ('x')", withColumns("a INTEGER, b INTEGER"), "cannot store TEXT value in INTEGER column @t.a"},
		"a row number":       {"CREATE TABLE @t (id TEXT) STRICT; INSERT INTO @t VALUES ('x')", plain, misfit + "datatype mismatch"},
		"no default":         {plain + plainRows, withColumns("a TEXT, b INTEGER, c INT, d INT NOT NULL"), "NOT NULL constraint failed: @t.d"},
		"an added check":     {plain + plainRows, withColumns("a TEXT, b INTEGER, c INT DEFAULT 0 CHECK (c > b)"), "CHECK constraint failed: c > b"},
		"an ignored check":   {plain + plainRows + "PRAGMA ignore_check_constraints = ON", withColumns("a TEXT, b INTEGER CHECK (b > 1)"), misfit},
		"a duplicate":        {plain + plainRows, rebuilt + "CREATE UNIQUE INDEX @i ON @t (b)", "table @t, index @i: a row does not fit"},
		"an index in use":    {plain + "CREATE INDEX mine ON @t (b)", withoutB, "index mine: SQL logic error: no such column: b"},
		"a view in use":      {plain + "CREATE VIEW v AS SELECT b FROM @t", withoutB, "break view v: SQL logic error: no such column: b"},
		"a trigger in use":   {plain + "CREATE TABLE app (x); CREATE TRIGGER g AFTER UPDATE OF x ON app BEGIN INSERT INTO @t (b) VALUES (1); END", withoutB, "break a trigger on app"},
		"a key in use":       {plain + "CREATE TABLE app (x REFERENCES @t (id))", "CREATE TABLE @t (id INTEGER, a TEXT PRIMARY KEY) STRICT", "break a foreign key of app"},
		"a table in use":     {plain + "CREATE TABLE @u (x PRIMARY KEY); CREATE TABLE app (x REFERENCES @u)", plain + "\n-- retired: table @u", "break a foreign key of app"},
		"a table in the way": {"CREATE TABLE @t (id INTEGER PRIMARY KEY, note TEXT)", plain, "table @t is not the queue's"},
		"a view in the way":  {"CREATE VIEW @t AS SELECT 1", plain, "view @t is not the queue's"},
		"a virtual table":    {"CREATE VIRTUAL TABLE @t USING fts5 (a, b)", plain, "table @t is not the queue's"},
		"an index elsewhere": {plain + "CREATE TABLE app (a); CREATE INDEX @i ON app (a)", plain + "CREATE INDEX @i ON @t (a)", "index @i is not the queue's"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFile(t, c.file)
			state := func() string {
				return f.schema() + f.ask("SELECT id FROM @t") +
					f.ask("SELECT * FROM pragma_foreign_keys, pragma_legacy_alter_table, pragma_ignore_check_constraints")
			}
			before := state()
			if err := f.repair("CREATE TABLE @first (x ANY) STRICT;" + c.declared); err == nil || !strings.Contains(err.Error(), expand(c.want)) {
				t.Errorf("got error %v, want %q", err, expand(c.want))
			}
			if diff := cmp.Diff(before, state()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestTwoReleasesShareAFile(t *testing.T) {
	older := plain + "CREATE INDEX @i ON @t (a);"
	newer := withColumns("a TEXT, b INTEGER, c INT NOT NULL DEFAULT 0, CONSTRAINT small CHECK (b < 9)") +
		"CREATE INDEX @i ON @t (a, c); CREATE INDEX @j ON @t (b); CREATE TABLE @u (x ANY) STRICT;"
	f := newFile(t, older+plainRows)
	check(t, f.repair(newer))
	if !f.plan(older).report.OK || !f.plan(newer).report.OK {
		t.Fatalf("a release would change %s", f.schema())
	}
}

func TestTheDeclaredTablesSurviveBeingTakenApart(t *testing.T) {
	d, err := declared()
	check(t, err)
	for _, o := range d.objects {
		if o.kind != kindTable {
			continue
		}
		describe := "SELECT name, type, \"notnull\", coalesce(dflt_value, ''), pk FROM pragma_table_xinfo('" + o.name + "')"
		original, written := newFile(t, o.sql), newFile(t, parseTable(o).createStatement())
		if diff := cmp.Diff(original.ask(describe), written.ask(describe)); diff != "" || !written.plan(o.sql).report.OK {
			t.Errorf("%s became %s\n%s", o.name, written.schema(), diff)
		}
	}
}

func TestTheDeclarationIsReadAsSQLiteReadsIt(t *testing.T) {
	paths, err := fs.Glob(queries.SQLiteSchema, "sqlite/schema/*.sql")
	check(t, err)
	f := newFile(t, "")
	for _, path := range paths {
		ddl, err := fs.ReadFile(queries.SQLiteSchema, path)
		check(t, err)
		_, err = f.pool.Exec(string(ddl))
		check(t, err)
	}
	want, err := readCatalog(t.Context(), f.pool)
	check(t, err)
	got, err := declared()
	check(t, err)
	if diff := cmp.Diff(want, got.objects, cmp.AllowUnexported(object{})); diff != "" || len(want) == 0 {
		t.Errorf("%d objects (-SQLite +ours):\n%s", len(want), diff)
	}
}

func TestABadDeclarationIsRefused(t *testing.T) {
	for ddl, want := range map[string]string{
		"-- retired: column @t":               "cannot retire",
		"-- retired: table users":             "cannot retire",
		plain + "\n-- retired: column @t.a":   "both declared and retired",
		plain + "\n-- retired: table @t":      "both declared and retired",
		plain + "CREATE INDEX mine ON @t (a)": "mine is not",
		"CREATE VIEW @v AS SELECT 1":          "is not a table, index or trigger",
		"CREATE TABLE @t (":                   "schema.sql",
	} {
		if _, err := tryDeclare(ddl); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want %q", ddl, err, want)
		}
	}
}
