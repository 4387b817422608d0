package schema

// pg-boss (file): plans.js expectedManagedTables, expectedManagedColumns, expectedManagedConstraints, expectedManagedFunctions

import (
	"context"
	_ "embed" // for the recording
	"encoding/json"
	"strings"

	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
)

// recorded is the declaration as a server listed it. TestTheRecordedDeclarationIsFresh writes it.
//
//go:embed declared.json
var recorded []byte

// listDeclared lists the declaration. To have the server print it as it prints the schema, it creates it as temporary
// objects, which it takes back. Where that is forbidden, as on a replica, it gives the recording.
//
// pg-boss: schema.json partitioned
func listDeclared(ctx context.Context, tx *conn.Tx) (listing, error) {
	if err := tx.Exec(ctx, "SAVEPOINT declared"); err != nil {
		return listing{}, err
	}
	var declared listing
	err := tx.Run(ctx, func(ctx context.Context, tx *conn.Tx) (err error) {
		declared, err = listTemporary(ctx, tx)
		return err
	})
	if forbidden(err) {
		err = json.Unmarshal(recorded, &declared)
	}
	if err != nil {
		return listing{}, err
	}
	return declared, tx.Exec(ctx, "ROLLBACK TO declared")
}

func listTemporary(ctx context.Context, tx *conn.Tx) (listing, error) {
	_, contents := declaration()
	if err := tx.Exec(ctx, strings.ReplaceAll(contents, string(conn.DefaultSchema)+".", "pg_temp.")); err != nil {
		return listing{}, err
	}
	namespaces, err := tx.GetNamespaces(ctx, tx.Schema().Name())
	if err != nil {
		return listing{}, err
	}
	return list(ctx, tx, namespaces.Temporary)
}
