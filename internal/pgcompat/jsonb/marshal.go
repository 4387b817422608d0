package jsonb

import (
	"bytes"
	"encoding/json"
	"sync"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/errs/usercode"
)

// Marshal encodes v as encoding/json does, but without HTML escaping, and normalizes the text.
// A json.RawMessage is that text already, so the result may be the same bytes, not a copy.
// A value that cannot be encoded, or whose own method panics, is errs.ErrInvalid.
func Marshal(v any) ([]byte, error) {
	if raw, ok := v.(*json.RawMessage); ok && raw != nil {
		v = *raw
	}
	if raw, ok := v.(json.RawMessage); ok && raw != nil {
		return Normalize(raw)
	}
	// encoding/json recurses without a limit, and an overflowed stack cannot be recovered.
	if nestsDeeper(v, MaxDepth) {
		return nil, tooDeep.err()
	}
	text, err := encode(v)
	if err != nil {
		return nil, err
	}
	return Normalize(text)
}

// nestsDeeper reports whether the untyped slices and maps of v nest more than limit deep.
func nestsDeeper(v any, limit int) bool {
	if limit < 0 {
		return true
	}
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			if nestsDeeper(item, limit-1) {
				return true
			}
		}
	case map[string]any:
		for _, item := range v {
			if nestsDeeper(item, limit-1) {
				return true
			}
		}
	}
	return false
}

// An encoder is a json.Encoder with its output, since only an Encoder can leave HTML unescaped.
type encoder struct {
	*json.Encoder
	written []byte
}

var encoders = sync.Pool{New: func() any {
	e := new(encoder)
	e.Encoder = json.NewEncoder(e)
	e.SetEscapeHTML(false)
	return e
}}

func (e *encoder) Write(text []byte) (int, error) {
	e.written = append(e.written, text...)
	return len(text), nil
}

func encode(v any) (text []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			text, err = nil, errs.New(errs.ErrInvalid, "", "cannot encode %T as JSON: panic: %s", v, usercode.Describe(cause))
		}
	}()
	e := encoders.Get().(*encoder)
	if err := e.Encode(v); err != nil {
		err = usercode.Cause(err)
		return nil, errs.Wrap(err, errs.ErrInvalid, "", "cannot encode %T as JSON: %v", v, err)
	}
	text, e.written = bytes.TrimSuffix(e.written, []byte("\n")), nil
	encoders.Put(e)
	return text, nil
}
