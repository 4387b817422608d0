package pinned

import (
	"database/sql/driver"
	"reflect"
)

// maxWrappers ends the search in one that gives itself back.
const maxWrappers = 8

// Unwrapped returns the driver's connection inside those that instrument it.
func Unwrapped(conn any) any {
	for range maxWrappers {
		inner := wrappedBy(conn)
		if inner == nil {
			break
		}
		conn = inner
	}
	return conn
}

func wrappedBy(conn any) driver.Conn {
	if wrapper, ok := conn.(interface{ Raw() driver.Conn }); ok { // XSAM/otelsql
		return wrapper.Raw()
	}
	// uptrace/otelsql, like most others, embeds it.
	if value := reflect.Indirect(reflect.ValueOf(conn)); value.Kind() == reflect.Struct {
		if field, ok := value.Type().FieldByName("Conn"); ok && len(field.Index) == 1 {
			inner, _ := reflect.TypeAssert[driver.Conn](value.Field(field.Index[0]))
			return inner
		}
	}
	return nil
}
