package parity_test

import "testing"

func TestScenarios(t *testing.T) {
	for _, subject := range subjects(t) {
		t.Run(subject, func(t *testing.T) {
			pgBossAnswers(t, subject, readScenarios(t, subject))
		})
	}
}
