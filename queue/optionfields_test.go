package queue_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// This file fills, reads and spells structs by reflection, for TestEveryOptionIsCarried.

// enumerated has a value, other than the default, for each field that takes only some.
var enumerated = map[string]string{
	"Policy": string(queue.PolicySingleton), "Match": string(queue.MatchAll), "TZ": "Asia/Tokyo",
	"Missed": string(queue.MissedOnce), "Precision": string(queue.PrecisionMinute),
}

// filled returns a T with every field set, except those that clear another. Numbers count up from first, and a string is
// its field's name followed by first.
func filled[T any](first int) *T {
	next := first
	var fill func(name string, v reflect.Value)
	fill = func(name string, v reflect.Value) {
		next++
		switch field := v.Addr().Interface().(type) {
		case *queue.ID:
			*field = queue.ID(store.NewID())
		case *queue.StartAfter:
			*field = queue.In(time.Duration(next) * time.Second)
		case *queue.Labels:
			*field = queue.Labels{"n": strconv.Itoa(next)}
		case *time.Duration:
			*field = time.Duration(next) * time.Second
		case *int:
			*field = next
		case *bool:
			*field = !strings.HasPrefix(name, "Clear")
		case *any:
			*field = json.RawMessage(strconv.Itoa(next))
		default:
			switch v.Kind() {
			case reflect.Pointer:
				v.Set(reflect.New(v.Type().Elem()))
				fill(name, v.Elem())
			case reflect.Struct:
				for inner, value := range v.Fields() {
					fill(inner.Name, value)
				}
			case reflect.String:
				if v.SetString(enumerated[name]); v.IsZero() {
					v.SetString(name + strconv.Itoa(first))
				}
			default:
				panic(fmt.Sprintf("filled has no value for %s, of type %s", name, v.Type()))
			}
		}
	}
	value := new(T)
	fill("", reflect.ValueOf(value).Elem())
	return value
}

// fields are a struct's values by name.
type fields map[string]any

// fieldsOf follows pointers, reads a StartAfter as its delay, and leaves out what is zero.
func fieldsOf(value any) fields {
	all := fields{}
	for field, v := range reflect.Indirect(reflect.ValueOf(value)).Fields() {
		if !field.IsExported() || v.IsZero() {
			continue
		}
		if v = reflect.Indirect(v); v.Type() == reflect.TypeFor[queue.StartAfter]() {
			all[field.Name] = time.Duration(v.Field(0).FieldByName("Delay").Elem().Int())
		} else {
			all[field.Name] = v.Interface()
		}
	}
	return all
}

// optionsOf returns a job's fields, with those that options spell differently as options have them.
func optionsOf(job *rawJob) fields {
	all := fieldsOf(job)
	all["Group"] = queue.Group{ID: job.GroupID, Tier: job.GroupTier}
	all["StartAfter"], all["Retention"] = job.StartAfter.Sub(job.CreatedOn), job.KeepUntil.Sub(job.StartAfter)
	return all
}

func (f fields) without(names ...string) fields {
	rest := maps.Clone(f)
	maps.DeleteFunc(rest, func(name string, _ any) bool { return slices.Contains(names, name) })
	return rest
}

// within returns the fields that other has too.
func (f fields) within(other fields) fields {
	shared := maps.Clone(f)
	maps.DeleteFunc(shared, func(name string, _ any) bool { return other[name] == nil })
	return shared
}

func wantFields(t *testing.T, what string, got, want fields) {
	t.Helper()
	for _, name := range slices.Sorted(maps.Keys(want)) {
		if !cmp.Equal(got[name], want[name]) {
			t.Errorf("%s has %s = %v, want %v: carry the option through, or excuse it by name", what, name, got[name], want[name])
		}
	}
}

// irregular has the wire's names that are not the field's in lower camel case, with Seconds after a duration.
var irregular = map[string]string{
	"ID": "id", "TZ": "tz", "GroupID": "groupId", "StartAfter": "startAfter", "SingletonSlot": "singletonSeconds",
	"RetryDelay": "retryDelay", "RetryDelayMax": "retryDelayMax",
}

// spelled returns the fields as the wire has them.
func (f fields) spelled() fields {
	object := fields{}
	for name, value := range f {
		key := strings.ToLower(name[:1]) + name[1:]
		if span, ok := value.(time.Duration); ok {
			key, value = key+"Seconds", span.Seconds()
		} else if reflect.TypeOf(value).Kind() == reflect.Struct {
			value = fieldsOf(value).spelled()
		}
		if other, ok := irregular[name]; ok {
			key = other
		}
		object[key] = value
	}
	return object
}

// reread returns a value's JSON object, with JSON's own types.
func reread(t *testing.T, value any) (object fields) {
	t.Helper()
	check(t, json.Unmarshal(must(json.Marshal(value))(t), &object))
	return object
}
