package parity

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
)

// mapStrings copies decoded JSON, replacing each string value. It visits keys in order.
func mapStrings(value any, replace func(string) any) any {
	switch value := value.(type) {
	case string:
		return replace(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = mapStrings(item, replace)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			fields[key] = mapStrings(value[key], replace)
		}
		return fields
	}
	return value
}

// eachObject visits every object in decoded JSON.
func eachObject(value any, visit func(map[string]any)) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			eachObject(item, visit)
		}
	case map[string]any:
		visit(value)
		for _, field := range value {
			eachObject(field, visit)
		}
	}
}

// lookup follows keys and list indexes into decoded JSON.
func lookup(value any, path ...string) (found any, ok bool) {
	for _, key := range path {
		switch parent := value.(type) {
		case map[string]any:
			if value, ok = parent[key]; !ok {
				return nil, false
			}
		case []any:
			i, err := strconv.Atoi(key)
			if err != nil || i < 0 || i >= len(parent) {
				return nil, false
			}
			value = parent[i]
		default:
			return nil, false
		}
	}
	return value, true
}

// sortBy sorts items by a key that is costly to make.
func sortBy[T any](items []T, key func(T) string) {
	if len(items) < 2 {
		return
	}
	type keyed struct {
		key  string
		item T
	}
	sorted := make([]keyed, len(items))
	for i, item := range items {
		sorted[i] = keyed{key(item), item}
	}
	slices.SortStableFunc(sorted, func(a, b keyed) int { return cmp.Compare(a.key, b.key) })
	for i := range sorted {
		items[i] = sorted[i].item
	}
}
