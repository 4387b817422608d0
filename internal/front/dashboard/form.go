package dashboard

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/option"
	"github.com/liteboss/liteboss/internal/front/wire"
)

// field is the control of a form for one option.
type field struct {
	option.Option
	Value string
}

// Label is the flag's name in words.
func (f field) Label() string {
	if f.Flag == "tz" {
		return "Time zone"
	}
	return strings.ToUpper(f.Flag[:1]) + strings.ReplaceAll(f.Flag[1:], "-", " ")
}

// Name keeps an option apart from the form's other values.
func (f field) Name() string { return "option." + f.Flag }

// Hint says what to type.
func (f field) Hint() string {
	if f.Kind.Repeats {
		return "one " + f.Kind.Type + " a line"
	}
	return f.Usage
}

// Example is the placeholder.
func (f field) Example() string {
	return map[string]string{option.SpanType: "such as 90s, 5 min or 7d"}[f.Kind.Type]
}

func fieldsOf(options []option.Option, form url.Values) []field {
	fields := make([]field, len(options))
	for i, o := range options {
		fields[i].Option = o
		fields[i].Value = form.Get(fields[i].Name())
	}
	return fields
}

// isFilled reports whether any field has a value.
func isFilled(fields []field) bool {
	return slices.ContainsFunc(fields, func(f field) bool { return f.Value != "" })
}

// optionsOf reads the fields that are not blank.
func optionsOf(fields []field) (option.Values, error) {
	values := option.Values{}
	for _, f := range fields {
		for line := range strings.Lines(f.Value) {
			if line = strings.TrimSpace(line); line == "" {
				continue
			}
			if err := values.Set(f.Option, line); err != nil {
				return nil, errs.New(errs.ErrInvalid, "", "%s cannot be %q: %v", f.Label(), line, err)
			}
		}
	}
	return values, nil
}

// withData returns the arguments of a call with the form's JSON, unless that is blank.
func withData(form url.Values, arguments map[string]any) (map[string]any, error) {
	text := json.RawMessage(strings.TrimSpace(form.Get("data")))
	if len(text) == 0 {
		return arguments, nil
	}
	err := json.Unmarshal(text, new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, errs.New(errs.ErrInvalid, "", "The data is not JSON, on line %d: %v", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	}
	arguments["data"] = text
	return arguments, nil
}

// call makes one of the wire's calls. The hints of its errors are in Go's terms, and so are left out.
func (d *Dashboard) call(ctx context.Context, method string, arguments map[string]any) (any, error) {
	result, err := wire.Call(ctx, d.boss, method, arguments)
	if errs.Hint(err) != "" {
		plain := errs.Wrap(err, nil, errs.Code(err), "%v", err)
		plain.Hint = ""
		return nil, plain
	}
	return result, err
}
