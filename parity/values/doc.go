// Package values compares start times and JSON with what pg-boss and its Postgres make of them.
//
// It holds only tests. By default they replay recorded answers. With -live they put seeded random
// questions to pg-boss over PGlite, which needs Node; -seed and -cases choose the questions, and
// -record rewrites the recordings.
package values
