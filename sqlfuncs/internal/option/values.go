package option

import (
	"fmt"
	"slices"
	"strings"

	"lsdb/engine/suggest"
	"lsdb/internal/words"
)

// Values holds the options that a user wrote, checked, by key.
type Values map[string]string

// Parse reads a string of key=value words against a function's declared options.
func Parse(text string, declared []Declared) (Values, error) {
	pairs, err := words.Split(text)
	if err != nil {
		return nil, fmt.Errorf("in the options, %w", err)
	}
	keys := make([]string, len(declared))
	for i, option := range declared {
		keys[i] = option.Describe().Key
	}
	values := Values{}
	for _, pair := range pairs {
		key, value, hasEquals := strings.Cut(pair, "=")
		key = strings.ToLower(key)
		index := slices.Index(keys, key)
		_, repeated := values[key]
		switch {
		case index < 0 && hasEquals:
			return nil, fmt.Errorf("there is no option %q%s", key, suggest.Hint(key, keys))
		case index < 0:
			return nil, fmt.Errorf("the option %.60q is not of the form key=value; put quotes around a value with spaces", pair)
		case value == "":
			return nil, fmt.Errorf("the option %s needs a value, with no space around the =, as in %s", key, declared[index].Describe().Usage())
		case repeated:
			return nil, fmt.Errorf("the option %s is given twice", key)
		}
		if err := declared[index].check(value); err != nil {
			return nil, fmt.Errorf("%s=%.60s: %w", key, value, err)
		}
		values[key] = value
	}
	return values, nil
}

// Reject fails if the user wrote any of some options that do not apply to this
// call. The reason completes "key= does not apply ...", as in "to space=chain".
func (v Values) Reject(reason string, options ...Declared) error {
	for _, option := range options {
		if key := option.Describe().Key; v[key] != "" {
			return fmt.Errorf("%s= does not apply %s", key, reason)
		}
	}
	return nil
}
