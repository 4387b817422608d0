//go:build !linux

package main

import (
	"fmt"
	"os"
	"slices"
)

func main() {
	fmt.Println("NOT RUN: no power cut was made, since that needs Linux")
	if !slices.Contains(os.Args, "-if-possible") {
		os.Exit(1)
	}
}
