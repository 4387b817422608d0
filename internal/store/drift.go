package store

// pg-boss (file): drifter.js computeSchemaDrift

// SchemaDriftReport is how a database differs from the schema that its engine declares. Its JSON is pg-boss's.
type SchemaDriftReport struct {
	// OK is set when nothing differs but Building and ExtraIndexes.
	OK            bool     `json:"ok"`
	MissingTables []string `json:"missingTables"`
	// Missing lists the indexes that are absent.
	Missing []ManagedIndex `json:"missing"`
	// Building and Invalid list the indexes that Postgres is building, or left half built.
	Building []ManagedIndex `json:"building"`
	Invalid  []InvalidIndex `json:"invalid"`
	// ExtraIndexes lists the indexes on the queue's tables that are not declared. They are kept.
	ExtraIndexes []ExtraIndex      `json:"extraIndexes"`
	Mismatched   []MismatchedIndex `json:"mismatched"`
	// MissingFunctions and MismatchedFunctions list stored functions or, on SQLite, triggers.
	MissingFunctions    []ManagedFunction    `json:"missingFunctions"`
	MismatchedFunctions []MismatchedFunction `json:"mismatchedFunctions"`
	ColumnDrift         []TableColumnDrift   `json:"columnDrift"`
	ConstraintDrift     []ConstraintDrift    `json:"constraintDrift"`
	// EnumDrift is nil unless Postgres's job states differ.
	EnumDrift *EnumDrift `json:"enumDrift"`
	// Retired lists what a repair on SQLite would drop, each as its kind and name: "column liteboss_job.example".
	Retired []string `json:"retired,omitempty"`
}

// ManagedIndex is an index as it is declared.
type ManagedIndex struct {
	Name      string `json:"name"`
	Table     string `json:"table"`
	Keys      string `json:"keys"`
	Include   string `json:"include"`
	Predicate string `json:"predicate"`
	// Definition is the statement that creates it.
	Definition string `json:"definition"`
}

// InvalidIndex is an index whose build was interrupted.
type InvalidIndex struct {
	ManagedIndex
	// Building is set when it is being built again.
	Building bool `json:"building"`
}

// ExtraIndex is an index that is not declared.
type ExtraIndex struct {
	Name  string `json:"name"`
	Table string `json:"table"`
}

// MismatchedIndex is an index that differs from its declaration.
type MismatchedIndex struct {
	ManagedIndex
	ExpectedKeys      string `json:"expectedKeys"`
	ActualKeys        string `json:"actualKeys"`
	ExpectedInclude   string `json:"expectedInclude"`
	ActualInclude     string `json:"actualInclude"`
	ExpectedPredicate string `json:"expectedPredicate"`
	ActualPredicate   string `json:"actualPredicate"`
	ActualDefinition  string `json:"actualDefinition"`
	// Differs holds any of "keys", "include", "predicate" and, on SQLite, "unique".
	Differs []string `json:"differs"`
}

// ManagedFunction is a function or a trigger as it is declared.
type ManagedFunction struct {
	Name         string `json:"name"`
	ExpectedBody string `json:"expectedBody"`
	// Definition is the statement that creates it.
	Definition string `json:"definition"`
}

// MismatchedFunction is a function or a trigger that differs from its declaration.
type MismatchedFunction struct {
	ManagedFunction
	ActualBody       string `json:"actualBody"`
	ActualDefinition string `json:"actualDefinition"`
}

// TableColumnDrift is how a table's columns differ from their declaration.
type TableColumnDrift struct {
	Table          string   `json:"table"`
	MissingColumns []string `json:"missingColumns"`
	// UnexpectedColumns lists, on SQLite, only the retired ones.
	UnexpectedColumns     []string                 `json:"unexpectedColumns"`
	DefaultMismatches     []ColumnMismatch[string] `json:"defaultMismatches"`
	TypeMismatches        []ColumnMismatch[string] `json:"typeMismatches"`
	NullabilityMismatches []ColumnMismatch[bool]   `json:"nullabilityMismatches"`
}

// ColumnMismatch is a column's default, type or NOT NULL, as declared and as found.
type ColumnMismatch[T string | bool] struct {
	Column   string `json:"column"`
	Expected T      `json:"expected"`
	Actual   T      `json:"actual"`
}

// ConstraintDrift is how a table's keys and checks differ from their declaration.
type ConstraintDrift struct {
	Table                 string   `json:"table"`
	MissingConstraints    []string `json:"missingConstraints"`
	UnexpectedConstraints []string `json:"unexpectedConstraints"`
}

// EnumDrift is how the values of an enum, in order, differ from their declaration.
type EnumDrift struct {
	Name           string   `json:"name"`
	ExpectedValues []string `json:"expectedValues"`
	ActualValues   []string `json:"actualValues"`
}

// NewSchemaDriftReport returns a report of no drift. Its lists, like those below, are empty and not nil, for JSON.
func NewSchemaDriftReport() *SchemaDriftReport {
	return &SchemaDriftReport{
		OK: true, MissingTables: []string{}, Missing: []ManagedIndex{}, Building: []ManagedIndex{}, Invalid: []InvalidIndex{},
		ExtraIndexes: []ExtraIndex{}, Mismatched: []MismatchedIndex{},
		MissingFunctions: []ManagedFunction{}, MismatchedFunctions: []MismatchedFunction{},
		ColumnDrift: []TableColumnDrift{}, ConstraintDrift: []ConstraintDrift{},
	}
}

// NewTableColumnDrift returns a table's entry with nothing in it.
func NewTableColumnDrift(table string) TableColumnDrift {
	return TableColumnDrift{
		Table: table, MissingColumns: []string{}, UnexpectedColumns: []string{}, DefaultMismatches: []ColumnMismatch[string]{},
		TypeMismatches: []ColumnMismatch[string]{}, NullabilityMismatches: []ColumnMismatch[bool]{},
	}
}

// NewConstraintDrift returns a table's entry with nothing in it.
func NewConstraintDrift(table string) ConstraintDrift {
	return ConstraintDrift{Table: table, MissingConstraints: []string{}, UnexpectedConstraints: []string{}}
}

// AddTableDrift lists each of a table's entries that has anything in it.
func AddTableDrift(r *SchemaDriftReport, columns TableColumnDrift, constraints ConstraintDrift) {
	if len(columns.MissingColumns)+len(columns.UnexpectedColumns)+
		len(columns.DefaultMismatches)+len(columns.TypeMismatches)+len(columns.NullabilityMismatches) > 0 {
		r.OK, r.ColumnDrift = false, append(r.ColumnDrift, columns)
	}
	if len(constraints.MissingConstraints)+len(constraints.UnexpectedConstraints) > 0 {
		r.OK, r.ConstraintDrift = false, append(r.ConstraintDrift, constraints)
	}
}
