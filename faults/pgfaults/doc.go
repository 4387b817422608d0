// Package pgfaults tests worker processes that are killed, on a PostgreSQL server that restarts and crashes.
// make postgres runs it briefly. For a longer run:
//
//	go run ./internal/testkit/pgtest/withserver go test ./faults/pgfaults -v -kills 200 -restarts 20
package pgfaults
