// Package pgqueries embeds the Postgres schema, apart from package queries so that only its users link it.
package pgqueries

import "embed"

// Schema holds the declaration of every table, index and function. The files run in the order of their names.
//
//go:embed schema/*.sql
var Schema embed.FS

// These declare what pg-boss does not have: the tables that the first release installed, and those that came later.
const (
	AdditionsFile      = "schema/5-additions.sql"
	LaterAdditionsFile = "schema/6-additions.sql"
)
