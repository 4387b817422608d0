// Package recipes has only tests: the code of docs/recipes.md, run with its output checked.
package recipes
