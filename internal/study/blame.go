package study

import (
	"errors"
	"fmt"

	"github.com/clearway-sim/clearway/internal/fault"
	"github.com/clearway-sim/clearway/internal/scenario/usertext"
)

// blame joins the problems of each variant. It gives each problem once, and names the variants unless all have it.
func (p *plan) blame(byVariant []error) error {
	var distinct []error
	sufferers := map[string][]string{}
	for i, joined := range byVariant {
		for _, err := range flatten(joined) {
			if sufferers[err.Error()] == nil {
				distinct = append(distinct, err)
			}
			sufferers[err.Error()] = append(sufferers[err.Error()], p.variants[i].Name)
		}
	}
	for i, err := range distinct {
		names := sufferers[err.Error()]
		if len(names) >= len(p.variants) {
			continue
		}
		who := "in variant " + usertext.Quote(names[0])
		if len(names) > 1 {
			who += fmt.Sprintf(" and %d more", len(names)-1)
		}
		if input, ok := errors.AsType[*fault.Input](err); ok {
			distinct[i] = &fault.Input{Place: input.Place, Cause: who + ", " + input.Cause, Cure: input.Cure}
		} else {
			distinct[i] = fmt.Errorf("%s: %w", who, err)
		}
	}
	return errors.Join(distinct...)
}

func flatten(err error) []error {
	if err == nil {
		return nil
	}
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return []error{err}
	}
	var all []error
	for _, part := range joined.Unwrap() {
		all = append(all, flatten(part)...)
	}
	return all
}
