package parity

import (
	"fmt"
	"reflect"
	"strings"
	"time"
)

// primaryKeys lists the compared tables, under pg-boss's names.
var primaryKeys = map[string][]string{
	"job":            {"name", "id"},
	"job_dependency": {"child_name", "child_id", "parent_name", "parent_id"},
	"queue":          {"name"},
	"schedule":       {"name", "key"},
	"queue_stats":    {"id"},
	"subscription":   {"event", "name"},
	"warning":        {"id"},
}

// tables holds a side's rows as last seen, masked, by table and primary key.
type tables map[string]map[string]Row

// update takes in all of a table's rows. It returns what changed, and whether a row is new.
func (t tables) update(table string, rows []Row, ids *labels) (changes map[string]Row, added bool) {
	for _, row := range rows {
		normalise(row)
	}
	sortBy(rows, func(row Row) string { return ids.content(row) })

	before, after := t[table], make(map[string]Row, len(rows))
	changes = map[string]Row{}
	for _, row := range rows {
		row = ids.mask(row).(Row)
		key := takeKey(table, row)
		after[key] = row
		old, existed := before[key]
		added = added || !existed
		if changed := changedColumns(old, row); len(changed) > 0 || !existed {
			changes[key] = changed
		}
	}
	for key := range before {
		if _, kept := after[key]; !kept {
			changes[key] = nil
		}
	}
	t[table] = after
	return changes, added
}

// takeKey removes a row's primary key, and returns it as text.
func takeKey(table string, row Row) string {
	var parts []string
	for _, column := range primaryKeys[table] {
		parts = append(parts, fmt.Sprint(row[column]))
		delete(row, column)
	}
	return strings.Join(parts, " ")
}

// changedColumns takes a missing column for null, so a new row lists only what it has.
func changedColumns(before, after Row) Row {
	changed := Row{}
	for column, value := range after {
		if !reflect.DeepEqual(before[column], value) {
			changed[column] = value
		}
	}
	for column, value := range before {
		if _, kept := after[column]; !kept && value != nil {
			changed[column] = nil
		}
	}
	return changed
}

// normalise spells each time as its distance from Start, to the microsecond. The start of an attempt is cut to the
// millisecond: on a clock that stands still, liteboss tells two claims apart by a microsecond.
func normalise(row Row) {
	for column, value := range row {
		if instant, ok := timeOf(row, column); ok {
			if column == "started_on" {
				instant = instant.Truncate(time.Millisecond)
			}
			row[column] = sinceStart(instant)
		} else {
			dropRuntimeDetail(value)
		}
	}
}

func sinceStart(instant time.Time) string {
	span := instant.Sub(Start)
	if !Start.Add(span).Equal(instant) {
		return instant.UTC().Format(time.RFC3339Nano) // A Duration spans only 292 years.
	}
	return span.String()
}

func isTimeColumn(column string) bool {
	return strings.HasSuffix(column, "_on") || column == "start_after" || column == "keep_until"
}

// timeOf reads a time column. One with no zone, as singleton_on is, is in UTC.
func timeOf(row Row, column string) (time.Time, bool) {
	text, ok := row[column].(string)
	if !ok || !isTimeColumn(column) {
		return time.Time{}, false
	}
	instant, err := time.Parse(time.RFC3339, text)
	if err != nil {
		instant, err = time.Parse(time.RFC3339, text+"Z")
	}
	return instant, err == nil
}
