package scenario

import "errors"

// Load reads the scenario at path and applies overrides, each written key.path=value.
func Load(path string, overrides []string) (*Scenario, error) { return Parse(path, nil, overrides) }

// Parse is Load for a file whose text is already at hand.
func Parse(path string, text []byte, overrides []string) (*Scenario, error) {
	return nil, errors.ErrUnsupported
}
