package wire

import "reflect"

// copyNamesakes sets each field of *to from the field of *from that has its name, so that the public option structs, which
// repeat each other's fields, need no converter each. It takes or follows a pointer where the two differ in that, and passes
// over a zero field, which in an option struct is one that was not given.
func copyNamesakes[To, From any](to *To, from *From) *To {
	target := reflect.ValueOf(to).Elem()
	for field, value := range reflect.ValueOf(from).Elem().Fields() {
		if value.IsZero() {
			continue
		}
		into := target.FieldByName(field.Name)
		if !into.IsValid() {
			continue
		}
		if into.Kind() == reflect.Pointer {
			into.Set(reflect.New(into.Type().Elem()))
			into = into.Elem()
		}
		into.Set(reflect.Indirect(value).Convert(into.Type()))
	}
	return to
}
