// Package schema holds the JSON Schemas that `clearway schema` prints, for editors that fetch them by address.
package schema

//go:generate go test -run TestTheCommittedSchemasAreCurrent -update
