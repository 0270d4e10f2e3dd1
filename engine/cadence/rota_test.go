package cadence

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestWorkedExamples(t *testing.T) {
	if got, err := GroupByInterval(123456, 16, 16); got != 4 || err != nil {
		t.Errorf("every 16 frames: %d, %v", got, err)
	}
	if got, err := GroupPerDay(123456, 4, 16); got != 14 || err != nil {
		t.Errorf("four a day: %d, %v", got, err)
	}
	if got, err := GroupByDays(123456, 2, 16); got != 3 || err != nil {
		t.Errorf("every two days: %d, %v", got, err)
	}
}

func TestGroupsAndRefusalsMatchUnboundedArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 50_000 {
		rate := random.Int() >> random.IntN(64)
		groups := 1 << random.IntN(22)
		switch random.IntN(20) {
		case 0:
			groups = random.IntN(40) - 8
		case 1:
			groups = math.MaxInt>>random.IntN(30)/2 + 1
		case 2:
			rate = -rate
		}
		interval := Frame(random.Uint32() >> random.IntN(33))
		f := Frame(random.Uint32())
		if random.IntN(2) == 0 && interval > 0 {
			f = f/interval*interval - Frame(random.IntN(2)) // The edges of a turn.
		}
		n, g, day := big.NewInt(int64(rate)), big.NewInt(int64(groups)), big.NewInt(FramesPerDay)
		check := func(name string, got int, err error, numerator, denominator *big.Int) {
			valid := g.Sign() > 0 && g.BitLen() == int(g.TrailingZeroBits())+1 &&
				denominator.Sign() > 0 && numerator.Cmp(denominator) >= 0
			want := new(big.Int)
			if valid {
				want.Quo(big.NewInt(int64(f)), want.Quo(numerator, denominator)).Mod(want, g)
			}
			if valid != (err == nil) || int64(got) != want.Int64() {
				t.Fatalf("%s: frame %d, rate %d, interval %d, %d groups: got %d, %v; want %d, valid %v",
					name, f, rate, interval, groups, got, err, want, valid)
			}
		}
		got, err := GroupByInterval(f, interval, groups)
		check("interval", got, err, big.NewInt(int64(interval)), big.NewInt(1))
		got, err = GroupPerDay(f, rate, groups)
		check("per day", got, err, day, new(big.Int).Mul(n, g))
		got, err = GroupByDays(f, rate, groups)
		check("days", got, err, new(big.Int).Mul(n, day), g)
	}
}

func BenchmarkRotaGroup(b *testing.B) {
	rota, err := PerDay(3, 16)
	if err != nil {
		b.Fatal(err)
	}
	for f := Frame(0); b.Loop(); f++ {
		rota.Group(f)
	}
}
