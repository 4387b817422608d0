package report

import (
	"strings"

	"github.com/liteboss/liteboss/translator/audit"
	"github.com/liteboss/liteboss/translator/pgboss"
)

// A stretch is a run of SQL. If Why is set, it says why the run was not compared.
type stretch struct {
	Why    string
	Pieces []pgboss.Piece
}

// shade cuts SQL into stretches at the edges of its regions, which may overlap.
func shade(sql string, regions []audit.Region) (stretches []stretch) {
	offset := 0
	for _, piece := range pgboss.Split(sql) {
		if piece.Text == "" {
			continue
		}
		var reasons []string
		for _, region := range regions {
			if region.Start <= offset && offset < region.End {
				reasons = append(reasons, region.Why)
			}
		}
		offset += len(piece.Text)
		why := strings.Join(reasons, "; ")
		if len(stretches) == 0 || stretches[len(stretches)-1].Why != why {
			stretches = append(stretches, stretch{Why: why})
		}
		last := &stretches[len(stretches)-1]
		last.Pieces = append(last.Pieces, piece)
	}
	return stretches
}
