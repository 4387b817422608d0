package query

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/liteboss/liteboss/translator/compare"
	"github.com/liteboss/liteboss/translator/shape"
)

// ParametersFile holds the Parameters.
const ParametersFile = "queries/parameters.yaml"

// Parameters says what each parameter stands for, unless it is named after its column.
type Parameters map[string]Parameter

// Parameter is what one name means in every query.
type Parameter struct {
	// Meets lists the places where it may stand, as shape.Meeting spells them.
	Meets          []string `yaml:"meets"`
	compare.Switch `yaml:",inline"`
}

// Allow reports whether a parameter may stand where it does: against the column of its name, or in a place listed for it.
func (p Parameters) Allow(m shape.Meeting) bool {
	return m.Parameter == m.Column || m.Parameter == m.Column+"s" || slices.Contains(p[m.Parameter].Meets, m.Place())
}

func loadParameters(repository fs.FS) (Parameters, error) {
	text, err := fs.ReadFile(repository, ParametersFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var parameters Parameters
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&parameters); err != nil {
		return nil, fmt.Errorf("%s: %w", ParametersFile, err)
	}
	return parameters, nil
}
