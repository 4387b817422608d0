// Package parity holds liteboss to real pg-boss.
//
// A [Scenario] is a list of steps. A [Player] makes each step on a [Side], which is either pg-boss
// (an [Oracle]'s session) or liteboss (a [Subject]), and returns an [Observation]: what the side
// returned, stored and emitted, with only pg-boss's own randomness masked. [Compare] passes when
// two observations are equal. pg-boss's observations are kept as a [Recording], so that the tests
// need no Node. docs/parity.md describes the scenario format.
package parity
