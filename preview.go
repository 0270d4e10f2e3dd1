package clearway

import (
	"github.com/clearway-sim/clearway/internal/results"
	"github.com/clearway-sim/clearway/internal/results/preview"
)

// SaveMap draws the town as one self-contained web page. It replaces no file but an earlier such page.
func (t *Town) SaveMap(path string) error {
	return preview.Save(path, results.Survey(t.town), t.Describe())
}
