// Package example shows a job that is sent in the application's transaction, with each library that applications use.
package example
