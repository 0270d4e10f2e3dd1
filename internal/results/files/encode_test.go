package files

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/clearway-sim/clearway/internal/geo"
)

func TestCoordinatesAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		n := (random.Int64N(36e8) - 18e8) >> random.IntN(31)
		want := strconv.FormatFloat(float64(n)/geo.UnitsPerDegree, 'f', -1, 64)
		if got := string(appendDegrees(nil, n)); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}

func TestAnyNameReadsBackFromJSONAndCSV(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "é", "道", "\xff", `"`, `\`, ",", ";", "\n", "\t", "\x00", " ", "=", "-", "</script>"}
	for range 5000 {
		name := ""
		for range random.IntN(6) {
			name += pieces[random.IntN(len(pieces))]
		}
		want := string([]rune(name))

		var got string
		encoded := appendJSONString(nil, name)
		if err := json.Unmarshal(encoded, &got); err != nil || got != want || !utf8.Valid(encoded) {
			t.Fatalf("%q in JSON: got %q, %v", name, got, err)
		}
		row, err := csv.NewReader(bytes.NewReader(append(appendCell(nil, name), ",end\n"...))).Read()
		if err != nil || len(row) != 2 || strings.ReplaceAll(row[0], "'", "") != want {
			t.Fatalf("%q in CSV: got %q, %v", name, row, err)
		}
	}
}

func TestFormulasAreNeutralised(t *testing.T) {
	for name, want := range map[string]string{
		"=A1": `"'=A1"`, "+1": `"'+1"`, "-1": `"'-1"`, "@x": `"'@x"`, " =A1": `" '=A1"`, "\t=A1": "\"\t'=A1\"",
		"a;=A1": `"a;'=A1"`, "A-1 = b": "A-1 = b", "a, -b": `"a, -b"`,
	} {
		if got := string(appendCell(nil, name)); got != want {
			t.Errorf("%q: got %s, want %s", name, got, want)
		}
	}
}

func TestRoundedNumbersKeepThreeDecimalsAtMost(t *testing.T) {
	for x, want := range map[float64]string{
		0: "0", -0.0004: "0", 0.001: "0.001", 100: "100", 10.05: "10.05", -2.5: "-2.5", 9.9996: "10", 1.2346: "1.235",
	} {
		if got := string(appendRounded(nil, x)); got != want {
			t.Errorf("%v: got %s, want %s", x, got, want)
		}
	}
}
