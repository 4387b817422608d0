// Package interop tests Node's pg-boss and liteboss together, on one schema of a PostgreSQL server. make cover runs it.
package interop
