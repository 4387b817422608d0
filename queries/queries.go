// Package queries holds all the SQL that liteboss runs. sqlc compiles the queries into generated/;
// the schemas are embedded here, for Start to install.
package queries

import "embed"

// SQLiteSchema holds the declaration of every SQLite table, index and trigger.
//
//go:embed sqlite/schema/*.sql
var SQLiteSchema embed.FS
