//go:build unix

package meter

import (
	"bytes"
	"os"
	"runtime"
	"strings"
	"testing"
)

const ballastBytes = 128 << 20

func TestMain(m *testing.M) {
	ServeIfAsked()
	if os.Args[len(os.Args)-1] == "hold-ballast" {
		runtime.KeepAlive(bytes.Repeat([]byte{1}, ballastBytes))
		return
	}
	m.Run()
}

func TestPeakMemoryIsTheChildsOwn(t *testing.T) {
	ballast := bytes.Repeat([]byte{1}, ballastBytes)
	costs, err := Medians(t.Context(), 1, []string{"true"}, []string{os.Args[0], "hold-ballast"})
	runtime.KeepAlive(ballast)
	if err != nil {
		t.Fatal(err)
	}
	if small, large := costs[0].PeakBytes, costs[1].PeakBytes; small > ballastBytes/2 || large < ballastBytes {
		t.Errorf("an idle child peaks at %d bytes, and one that holds %d at %d", small, ballastBytes, large)
	}
}

func TestFailedProgramIsReportedInItsOwnWords(t *testing.T) {
	_, err := Run(t.Context(), []string{"sh", "-c", "echo no such map; exit 3"})
	if err == nil || !strings.Contains(err.Error(), "no such map") {
		t.Errorf("got %v", err)
	}
}

func TestMedianIgnoresAnOutlier(t *testing.T) {
	if odd, even := Median([]int64{900, 2, 4}), Median([]int64{6, 900, 2, 4}); odd != 4 || even != 5 {
		t.Errorf("got %d and %d, want 4 and 5", odd, even)
	}
}
