package parity

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
)

// Recording holds pg-boss's observations of one file's scenarios, by scenario name.
type Recording map[string][]Observation

// title is the line that begins a scenario in a recording. Each other line is an Observation.
type title struct {
	Scenario string `json:"scenario"`
}

// ReadRecording reads what [Recording.Write] wrote.
func ReadRecording(path string) (Recording, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	recording := Recording{}
	var name string
	for line := range bytes.Lines(text) {
		var entry struct {
			title
			Observation
		}
		if err := json.Unmarshal(line, &entry); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if entry.Scenario != "" {
			name = entry.Scenario
		} else {
			recording[name] = append(recording[name], entry.Observation)
		}
	}
	return recording, nil
}

// Write saves the recording as JSON lines, in the order of scenarios.
func (r Recording) Write(path string, scenarios []Scenario) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	for _, scenario := range scenarios {
		if err := encoder.Encode(title{scenario.Name}); err != nil {
			return err
		}
		for _, observation := range r[scenario.Name] {
			if err := encoder.Encode(observation); err != nil {
				return err
			}
		}
	}
	return os.WriteFile(path, text.Bytes(), 0o644)
}
