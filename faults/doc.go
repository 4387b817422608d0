// Package faults holds only tests: the queue under crashes, locks, bad disks, jumping clocks and its limits.
// docs/reliability.md maps each guarantee to its test.
package faults
