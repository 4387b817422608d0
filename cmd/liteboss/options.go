package main

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/front/option"
)

// spanValue implements pflag.Value for a duration that is written as an option's is.
type spanValue time.Duration

func newSpan(into *time.Duration, initial time.Duration) *spanValue {
	*into = initial
	return (*spanValue)(into)
}

func (v *spanValue) String() string { return time.Duration(*v).String() }
func (*spanValue) Type() string     { return option.SpanType }

func (v *spanValue) Set(text string) error {
	seconds, err := option.ParseSeconds(text)
	*v = spanValue(attorney.Number{Value: seconds}.Duration())
	return err
}

// optionValue implements pflag.Value.
type optionValue struct {
	option.Option
	into option.Values
}

func (optionValue) String() string          { return "" }
func (v optionValue) Type() string          { return v.Kind.Type }
func (v optionValue) Set(text string) error { return v.into.Set(v.Option, text) }

// bind gives a command the flags of some options. Those that are given go into values.
func bind(values option.Values, options []option.Option, command *cobra.Command) *cobra.Command {
	for _, o := range options {
		if flag := command.Flags().VarPF(optionValue{o, values}, o.Flag, "", o.Usage); o.Kind.Type == option.BoolType {
			flag.NoOptDefVal, flag.DefValue = "true", "false"
		}
	}
	return command
}
