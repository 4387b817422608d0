package usercode

import (
	"fmt"
	"reflect"
	"runtime"
)

// Describe is fmt.Sprint, made safe for a value that refers to itself or whose methods panic.
func Describe(value any) (text string) {
	method := "String"
	defer func() {
		if cause := recover(); cause != nil {
			text = describeBroken(value, method, cause)
		}
	}()
	switch value := value.(type) {
	case error:
		method = "Error"
		return value.Error()
	case fmt.Stringer:
		return value.String()
	}
	// fmt recurses without a limit, and an overflowed stack cannot be recovered.
	if parts := mostParts; !printable(reflect.ValueOf(value), 0, &parts) {
		return fmt.Sprintf("a %T that holds itself, or is too large to print", value)
	}
	return fmt.Sprint(value)
}

func describeBroken(value any, method string, cause any) string {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Pointer && v.IsNil() {
		return fmt.Sprintf("a nil %T", value)
	}
	text := fmt.Sprintf("a %T whose %s method panicked", value, method)
	switch cause.(type) {
	case string, runtime.Error:
		return fmt.Sprintf("%s: %v", text, cause)
	}
	return text
}

// A value is printed only within these bounds.
const (
	mostParts = 100_000
	deepest   = 100
)

// printable follows a value as fmt does, which prints any pointer but the outermost as an address.
func printable(v reflect.Value, depth int, partsLeft *int) bool {
	if *partsLeft--; *partsLeft < 0 || depth > deepest {
		return false
	}
	all := func(count int, part func(int) reflect.Value) bool {
		for i := range count {
			if !printable(part(i), depth+1, partsLeft) {
				return false
			}
		}
		return true
	}
	switch v.Kind() {
	case reflect.Pointer:
		return depth > 0 || printable(v.Elem(), depth+1, partsLeft)
	case reflect.Interface:
		return printable(v.Elem(), depth+1, partsLeft)
	case reflect.Struct:
		return all(v.NumField(), v.Field)
	case reflect.Slice, reflect.Array:
		return all(v.Len(), v.Index)
	case reflect.Map:
		entries := v.MapRange()
		return all(v.Len(), func(int) reflect.Value { entries.Next(); return entries.Value() })
	}
	return true
}
