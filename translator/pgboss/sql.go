package pgboss

import (
	"strings"

	pg "github.com/pganalyze/pg_query_go/v5"
)

// Hash covers the SQL's tokens without its comments. Postgres's fingerprint would not do: it ignores constants.
func (r Rendering) Hash() string {
	var tokens []string
	for _, piece := range Split(r.SQL) {
		switch piece.Kind {
		case Keyword:
			tokens = append(tokens, strings.ToLower(piece.Text))
		case Literal, Other:
			tokens = append(tokens, strings.Fields(piece.Text)...)
		}
	}
	return hash(tokens)
}

// Bare gives the SQL without comments or blank lines.
func (r Rendering) Bare() string {
	var text strings.Builder
	for _, piece := range Split(r.SQL) {
		if piece.Kind != Comment {
			text.WriteString(piece.Text)
		}
	}
	return dedent(text.String())
}

// Piece is a token of SQL, or the space between two.
type Piece struct {
	Kind Kind
	Text string
}

// Kind classes a Piece.
type Kind string

// The kinds.
const (
	Space   Kind = "space"
	Comment Kind = "comment"
	Keyword Kind = "keyword"
	Literal Kind = "literal"
	Other   Kind = "other"
)

// Split cuts SQL into pieces with Postgres's scanner, looking inside dollar quotes too. Text that it refuses is one piece.
func Split(sql string) []Piece {
	scanned, err := pg.Scan(sql)
	if err != nil {
		return []Piece{{Other, sql}}
	}
	var pieces []Piece
	end := int32(0)
	for _, token := range scanned.Tokens {
		text := sql[token.Start:token.End]
		pieces, end = append(pieces, Piece{Space, sql[end:token.Start]}), token.End
		switch {
		case token.Token == pg.Token_SQL_COMMENT, token.Token == pg.Token_C_COMMENT:
			pieces = append(pieces, Piece{Comment, text})
		case token.Token == pg.Token_SCONST && text[0] == '$':
			quote := text[:strings.IndexByte(text[1:], '$')+2]
			pieces = append(pieces, Piece{Other, quote})
			pieces = append(append(pieces, Split(text[len(quote):len(text)-len(quote)])...), Piece{Other, quote})
		case token.Token == pg.Token_SCONST, token.Token == pg.Token_ICONST, token.Token == pg.Token_FCONST:
			pieces = append(pieces, Piece{Literal, text})
		case token.KeywordKind != pg.KeywordKind_NO_KEYWORD:
			pieces = append(pieces, Piece{Keyword, text})
		default:
			pieces = append(pieces, Piece{Other, text})
		}
	}
	return append(pieces, Piece{Space, sql[end:]})
}

// dedent drops blank lines and the first line's indentation.
func dedent(text string) string {
	var kept strings.Builder
	margin := ""
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, " \t\r\n"); line == "" {
			continue
		}
		if kept.Len() == 0 {
			margin = line[:len(line)-len(strings.TrimLeft(line, " "))]
		}
		kept.WriteString(strings.TrimPrefix(line, margin) + "\n")
	}
	return kept.String()
}
