package schema

import (
	"context"
	"encoding/json"
	"flag"
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
)

var record = flag.Bool("record", false, "rewrite declared.json")

func TestTheRecordedDeclarationIsFresh(t *testing.T) {
	pool := pgtest.Open(t, pgtest.URL(t))
	db := conn.New(conn.Source{
		Schema: conn.DefaultSchema, ConnectTimeout: time.Minute,
		Open: func() (conn.Pools, error) { return conn.Pools{Calls: pool, Transactions: pool}, nil },
	}, store.Unattended(true, true))
	defer db.Close()
	var declared listing
	if err := db.Open(t.Context(), func(ctx context.Context, on conn.Runner) (err error) {
		declared, err = store.Returning(ctx, on.Transact, listDeclared)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	text, err := json.Marshal(declared)
	if err != nil {
		t.Fatal(err)
	}
	text = regexp.MustCompile(`pg_temp_\d+`).ReplaceAll(text, []byte("pg_temp"))
	text = append(regexp.MustCompile(`\{"(TableName|Name)"`).ReplaceAll(text, []byte("\n$0")), '\n')
	if *record {
		if err := os.WriteFile("declared.json", text, 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(string(recorded), string(text)); diff != "" {
		t.Errorf("declared.json is stale: run this test with -args -record\n%s", diff)
	}
}
