// Package drivers tests liteboss beside the database drivers that applications bring. It is a module of its own, so
// that the library depends on none of them.
package drivers
