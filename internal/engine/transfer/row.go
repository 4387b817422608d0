package transfer

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
)

// Row has a value for each column: nil, a bool, a string, JSON or an int64. A time is microseconds since 1970.
type Row map[string]any

// JSON is text whose spelling the engine does not keep, so that it is compared as jsonb.
type JSON string

// RowOf returns the fields of a generated struct.
func RowOf[T any](generated *T) Row {
	fields := reflect.ValueOf(generated).Elem()
	row := make(Row, fields.NumField())
	for field, value := range fields.Fields() {
		if row[field.Name] = nil; value.Kind() != reflect.Pointer || !value.IsNil() {
			row[field.Name] = reflect.Indirect(value).Interface()
		}
	}
	return row
}

// As is the reverse of RowOf.
func As[T any](row Row) (generated T, err error) {
	for field, value := range reflect.ValueOf(&generated).Elem().Fields() {
		given, has := row[field.Name]
		if value.Kind() == reflect.Pointer && has {
			if given == nil {
				continue
			}
			value.Set(reflect.New(field.Type.Elem()))
			value = value.Elem()
		}
		from := reflect.ValueOf(given)
		if from.Kind() != value.Kind() {
			return generated, fmt.Errorf("the column %s takes a %s, and the source has %T", field.Name, value.Type(), given)
		}
		value.Set(from.Convert(value.Type()))
	}
	return generated, nil
}

// identify spells a row's key.
func (t *Table) identify(row Row) string {
	parts := make([]string, len(t.key))
	for i, column := range t.key {
		parts[i] = fmt.Sprintf("%#v", row[column])
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// differing lists the columns in which two versions of a row disagree.
func (t *Table) differing(a, b Row) []string {
	var columns []string
	for column, value := range a {
		if other, has := b[column]; !has || !same(value, other) && !slices.Contains(t.own, column) {
			columns = append(columns, column)
		}
	}
	for column := range b {
		if _, has := a[column]; !has {
			columns = append(columns, column)
		}
	}
	slices.Sort(columns)
	return columns
}

func same(a, b any) bool {
	_, aIsJSON := a.(JSON)
	_, bIsJSON := b.(JSON)
	if a == b || a == nil || b == nil || !aIsJSON && !bIsJSON {
		return a == b
	}
	return jsonb.Equal(fmt.Append(nil, a), fmt.Append(nil, b))
}
