// Package option declares and parses the key=value options of SQL functions.
// An option is declared once, as a typed handle that also reads its value.
package option

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"lsdb/engine/suggest"
)

// Spec describes an option for help, completion and the reference.
type Spec struct {
	Key string
	// Placeholder stands for the user's value, as in N or COL.
	Placeholder string
	Default     string
	Choices     []string
	Help        string
}

// Usage spells the option as help shows it: with its choices, default or placeholder.
func (s Spec) Usage() string {
	switch {
	case len(s.Choices) > 0:
		return s.Key + "=" + strings.Join(s.Choices, "|")
	case s.Default != "":
		return s.Key + "=" + s.Default
	}
	return s.Key + "=" + s.Placeholder
}

// Declared is an Option of any type.
type Declared interface {
	Describe() Spec
	check(text string) error
}

// Option is a declared option whose value is a T.
type Option[T any] struct {
	spec     Spec
	fallback T
	parse    func(string) (T, error)
}

// Describe returns what help shows of the option.
func (o *Option[T]) Describe() Spec { return o.spec }

func (o *Option[T]) check(text string) error {
	_, err := o.parse(text)
	return err
}

// Get returns the user's value, or the default.
func (o *Option[T]) Get(values Values) T {
	if text, given := values[o.spec.Key]; given {
		value, _ := o.parse(text) // Parse has checked it
		return value
	}
	return o.fallback
}

// Given reports whether the user wrote the option.
func (o *Option[T]) Given(values Values) bool {
	_, given := values[o.spec.Key]
	return given
}

// WithoutDefault is for an option whose absence has its own meaning: help
// shows no default, and Get gives the zero value.
func (o *Option[T]) WithoutDefault() *Option[T] {
	var zero T
	o.spec.Default, o.fallback = "", zero
	return o
}

// Custom declares an option with its own syntax. parse's error completes the
// sentence "key=value: ...".
func Custom[T any](spec Spec, fallback T, parse func(string) (T, error)) *Option[T] {
	return &Option[T]{spec: spec, fallback: fallback, parse: parse}
}

// Int declares a whole number from least to most.
func Int(key string, fallback, least, most int, help string) *Option[int] {
	spec := Spec{Key: key, Placeholder: "N", Default: strconv.Itoa(fallback), Help: help}
	return Custom(spec, fallback, func(text string) (int, error) {
		value, err := strconv.Atoi(text)
		// SQL writes a computed count as 5.0, and people write a large one as 1e6.
		if number, numberErr := strconv.ParseFloat(text, 64); err != nil && numberErr == nil &&
			number == math.Trunc(number) && math.Abs(number) < 1<<53 {
			value, err = int(number), nil
		}
		if err != nil || value < least || value > most {
			return 0, outOfRange("a whole number", least, most, math.MinInt, math.MaxInt)
		}
		return value, nil
	})
}

// Float declares a finite number from least to most, which may be infinite for no limit.
func Float(key string, fallback, least, most float64, help string) *Option[float64] {
	spec := Spec{Key: key, Placeholder: "X", Default: strconv.FormatFloat(fallback, 'g', -1, 64), Help: help}
	return Custom(spec, fallback, func(text string) (float64, error) {
		value, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) || value < least || value > most {
			return 0, outOfRange("a number", least, most, math.Inf(-1), math.Inf(1))
		}
		return value, nil
	})
}

func outOfRange[T int | float64](what string, least, most, lowest, highest T) error {
	switch {
	case most != highest:
		return fmt.Errorf("it must be %s from %v to %v", what, least, most)
	case least != lowest:
		return fmt.Errorf("it must be %s of at least %v", what, least)
	}
	return fmt.Errorf("it must be %s", what)
}

// Bool declares a switch. It also takes on and off, yes and no, 1 and 0.
func Bool(key string, fallback bool, help string) *Option[bool] {
	spec := Spec{Key: key, Default: strconv.FormatBool(fallback), Help: help}
	spec.Choices = []string{spec.Default, strconv.FormatBool(!fallback)}
	return Custom(spec, fallback, func(text string) (bool, error) {
		index := slices.Index([]string{"true", "false", "on", "off", "yes", "no", "1", "0"}, strings.ToLower(text))
		if index < 0 {
			return false, fmt.Errorf("it must be true or false%s", suggest.Hint(text, spec.Choices))
		}
		return index%2 == 0, nil
	})
}

// Choice declares one of a few words, in any case. The first is the default.
func Choice[T ~string](key, help string, choices ...T) *Option[T] {
	spec := Spec{Key: key, Default: string(choices[0]), Help: help}
	for _, choice := range choices {
		spec.Choices = append(spec.Choices, string(choice))
	}
	return Custom(spec, choices[0], func(text string) (T, error) {
		index := slices.IndexFunc(spec.Choices, func(choice string) bool { return strings.EqualFold(choice, text) })
		if index < 0 {
			return "", fmt.Errorf("it must be one of %s%s", strings.Join(spec.Choices, ", "), suggest.Hint(text, spec.Choices))
		}
		return choices[index], nil
	})
}

// Text declares a free text, such as a model's name.
func Text(key, placeholder, help string) *Option[string] {
	spec := Spec{Key: key, Placeholder: placeholder, Help: help}
	return Custom(spec, "", func(text string) (string, error) { return text, nil })
}

// ColumnPlaceholder marks an option that names a column, which is then never a candidate.
const ColumnPlaceholder = "COL"

// Column declares the name of a column of the source.
func Column(key, help string) *Option[string] { return Text(key, ColumnPlaceholder, help) }

// List declares texts between commas.
func List(key, help string) *Option[[]string] {
	return Custom(Spec{Key: key, Placeholder: "A,B", Help: help}, nil, func(text string) ([]string, error) {
		items := strings.Split(text, ",")
		if slices.Contains(items, "") {
			return nil, errors.New("the list has an empty item; write it with no space after a comma")
		}
		return items, nil
	})
}

// Duration declares a length of time, as in 90s or 5m. A bare number counts seconds.
func Duration(key, help string) *Option[time.Duration] {
	return Custom(Spec{Key: key, Placeholder: "DURATION", Help: help}, 0, func(text string) (time.Duration, error) {
		if _, err := strconv.ParseFloat(text, 64); err == nil {
			text += "s"
		}
		duration, err := time.ParseDuration(text)
		if err != nil || duration <= 0 {
			return 0, errors.New("it must be a length of time, such as 500ms, 30s or 5m")
		}
		return duration, nil
	})
}
