package liteboss_test

import (
	"os/exec"
	"strings"
	"testing"
)

func linked(t *testing.T, packages ...string) string {
	t.Helper()
	list, err := exec.Command("go", append([]string{"list", "-deps"}, packages...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, list)
	}
	return string(list)
}

func TestAProgramLinksOnlyItsOwnEngine(t *testing.T) {
	const pgx, modernc = "github.com/jackc/", "modernc.org/"
	for engine, drivers := range map[string]struct{ own, other string }{"sqlite": {modernc, pgx}, "postgres": {pgx, modernc}} {
		packages := linked(t, "./queue", "./queue/"+engine)
		if !strings.Contains(packages, drivers.own) {
			t.Errorf("queue/%s does not link %s", engine, drivers.own)
		}
		for _, unwanted := range []string{drivers.other, "github.com/spf13/", "github.com/prometheus/"} {
			if strings.Contains(packages, unwanted) {
				t.Errorf("queue and queue/%s link %s", engine, unwanted)
			}
		}
	}
}

func TestAProgramWithItsOwnSQLiteDriverLinksNoOther(t *testing.T) {
	for name := range strings.Lines(linked(t, "./queue", "./queue/sqlitedb", "./queue/web")) {
		if strings.Contains(name, "sqlite") && !strings.HasPrefix(name, module) || strings.HasPrefix(name, "github.com/jackc/") {
			t.Errorf("queue, queue/sqlitedb and queue/web link %s", name)
		}
	}
}
