package store

// addition (file): Seams

import (
	"time"

	"github.com/liteboss/liteboss/internal/engine/column"
)

// The first release's table of controls keeps its columns, so the later controls have a table of their own.

// ControlRow is a queue's controls as every engine's generated queries write them.
type ControlRow = struct {
	MaxSize, StartDelay, KeyWindow, MaxWait, RateCount, RatePer int64
	Namespace                                                   string
	Priority                                                    int64
	Encrypt, Labelled, Sealed, Enforced                         bool
	Name                                                        string
}

// Row returns the controls as they are stored. Held is not stored: it is read as whether the queue has a window.
func (c Controls) Row(name string) ControlRow {
	return ControlRow{
		Name: name, MaxSize: int64(c.MaxSize), StartDelay: c.Delay.Microseconds(), KeyWindow: c.Window.Microseconds(),
		MaxWait: c.MaxWait.Microseconds(), RateCount: int64(c.RateLimit.Count), RatePer: c.RateLimit.Per.Microseconds(),
		Namespace: c.Namespace, Priority: int64(c.Priority),
		Encrypt: c.Encrypt, Labelled: c.Labelled, Sealed: c.Ciphertext, Enforced: c.Featured,
	}
}

// LaterControlRow has the controls that the first release's table lacks.
type LaterControlRow = struct {
	MaxActive, GroupRateCount, GroupRatePer, History int64
	Parked, Stepped, Watched                         bool
	Name                                             string
}

// LaterRow returns the later controls as they are stored.
func (c Controls) LaterRow(name string) LaterControlRow {
	return LaterControlRow{
		Name: name, MaxActive: int64(c.MaxActive), History: int64(c.History), Parked: c.Parked, Stepped: c.Stepped, Watched: c.Watched,
		GroupRateCount: int64(c.GroupRateLimit.Count), GroupRatePer: c.GroupRateLimit.Per.Microseconds(),
	}
}

type firstControlsRead = struct {
	MaxSize, StartDelay, KeyWindow, MaxWait, RateCount, RatePer int64
	Namespace                                                   string
	Priority                                                    int64
	Encrypt, Labelled, Sealed, Enforced                         bool
	Name                                                        string
	Held                                                        bool
}

type controlsRead = struct {
	MaxSize, StartDelay, KeyWindow, MaxWait, RateCount, RatePer int64
	Namespace                                                   string
	Priority                                                    int64
	Encrypt, Labelled, Sealed, Enforced                         bool
	Name                                                        string
	Held                                                        bool
	MaxActive, GroupRateCount, GroupRatePer, History            *int64
	Parked, Stepped, Watched                                    bool
}

// ControlsByName reads the result of GetControls.
func ControlsByName[Row ~controlsRead](rows []*Row, err error) (map[string]Controls, error) {
	byName := make(map[string]Controls, len(rows))
	span := func(micros int64) time.Duration { return time.Duration(micros) * time.Microsecond }
	for _, row := range rows {
		r := controlsRead(*row)
		byName[r.Name] = Controls{
			MaxSize: int(r.MaxSize), Delay: span(r.StartDelay), Window: span(r.KeyWindow), MaxWait: span(r.MaxWait),
			RateLimit: RateLimit{int(r.RateCount), span(r.RatePer)}, Namespace: r.Namespace, Priority: int(r.Priority),
			Encrypt: r.Encrypt, Marks: Marks{r.Labelled, r.Sealed, r.Held, r.Parked, r.Stepped, r.Watched}, Featured: r.Enforced,
			MaxActive: int(column.OrZero(r.MaxActive)), History: int(column.OrZero(r.History)),
			GroupRateLimit: RateLimit{int(column.OrZero(r.GroupRateCount)), span(column.OrZero(r.GroupRatePer))},
		}
	}
	return byName, err
}

// FirstControlsByName reads the result of GetFirstControls.
func FirstControlsByName[Row ~firstControlsRead](rows []*Row, err error) (map[string]Controls, error) {
	return ControlsByName(column.Mapped(rows, func(row *Row) *controlsRead {
		r := firstControlsRead(*row)
		return &controlsRead{
			MaxSize: r.MaxSize, StartDelay: r.StartDelay, KeyWindow: r.KeyWindow, MaxWait: r.MaxWait, RateCount: r.RateCount, RatePer: r.RatePer,
			Namespace: r.Namespace, Priority: r.Priority, Encrypt: r.Encrypt, Labelled: r.Labelled, Sealed: r.Sealed, Enforced: r.Enforced,
			Name: r.Name, Held: r.Held,
		}
	}), err)
}
