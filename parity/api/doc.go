// Package api holds docs/api.md and the parity scenarios to pg-boss's type declarations. Its tests read a recording
// of the declared names, which -live compares with the pinned package.
package api
