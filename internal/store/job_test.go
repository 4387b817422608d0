package store_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/pgcompat/starttime"
	"github.com/liteboss/liteboss/internal/store"
)

// Jobs with the same options share one INSERT, so a field that SameOptions forgot would be lost.
func TestSameOptionsSeesEveryField(t *testing.T) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[store.NewJob]()) {
		if field.Anonymous || !field.IsExported() || slices.Contains([]string{"Labels", "NamedID", "NamedStart"}, field.Name) {
			continue
		}
		var plain, changed store.NewJob
		switch value := reflect.ValueOf(&changed).Elem().FieldByIndex(field.Index); value.Kind() {
		case reflect.Pointer:
			value.Set(reflect.New(field.Type.Elem()))
		case reflect.String:
			value.SetString("x")
		case reflect.Bool:
			value.SetBool(true)
		case reflect.Slice:
			value.Set(reflect.MakeSlice(field.Type, 1, 1))
		case reflect.Struct:
			value.Set(reflect.ValueOf(starttime.In(time.Second)))
		default:
			value.SetInt(1)
		}
		if want := field.Name == "ID" || field.Name == "Data"; plain.SameOptions(&changed) != want {
			t.Errorf("with another %s, SameOptions is %v", field.Name, !want)
		}
	}
}
