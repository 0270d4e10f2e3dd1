package ecs

import (
	"runtime"
	"testing"

	"github.com/zeebo/xxh3"
)

const benchmarkEntities = 10_000

func reportPerEntity(b *testing.B) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/benchmarkEntities, "ns/entity")
}

func BenchmarkColumn(b *testing.B) {
	f := newFixture()
	s, _ := f.populate(benchmarkEntities, f.point, f.padded)
	query := NewQuery(f.point, f.padded)
	for b.Loop() {
		for table := range query.Tables(s) {
			advance(f.point.Column(table), f.padded.Column(table))
		}
	}
	reportPerEntity(b)
}

func advance(points []point, speeds []padded) {
	for row := range points {
		points[row].X += int32(speeds[row].Small)
	}
}

func BenchmarkGetInOrder(b *testing.B) {
	f := newFixture()
	s, entities := f.populate(benchmarkEntities, f.point, f.padded)
	for b.Loop() {
		for _, e := range entities {
			f.point.Get(s, e).X++
		}
	}
	reportPerEntity(b)
}

func BenchmarkAddAndRemove(b *testing.B) {
	f := newFixture()
	s, entities := f.populate(benchmarkEntities, f.point, f.list)
	b.Run("direct", func(b *testing.B) {
		for b.Loop() {
			for _, e := range entities {
				f.padded.Add(s, e, padded{})
				f.padded.Remove(s, e)
			}
		}
		reportPerEntity(b)
	})
	b.Run("commands", func(b *testing.B) {
		commands := NewCommands(s)
		for b.Loop() {
			for _, e := range entities {
				f.padded.AddLater(commands, e, padded{})
				f.padded.RemoveLater(commands, e)
			}
			commands.Play()
		}
		reportPerEntity(b)
	})
}

func BenchmarkCreate(b *testing.B) {
	f := newFixture()
	for b.Loop() {
		f.populate(benchmarkEntities, f.point, f.padded)
	}
	reportPerEntity(b)
}

func BenchmarkStoreOfOneEntity(b *testing.B) {
	f := newFixture()
	archetype := f.registry.Archetype(f.point, f.padded)
	b.ReportAllocs()
	for b.Loop() {
		NewStore(f.registry).Table(archetype, 0).Create(1)
	}
}

func BenchmarkHashTwoMillionEntitiesIn900Stores(b *testing.B) {
	f := newFixture()
	archetype := f.registry.Archetype(f.point, f.padded, f.tag, f.list)
	stores := make([]*Store, 900)
	for i := range stores {
		stores[i] = NewStore(f.registry)
		for id := range uint64(2_000_000/len(stores) + 1) {
			e := stores[i].Table(archetype, uint8(id%16)).Create(id)
			f.list.Get(stores[i], e).Append(padded{})
		}
	}
	runtime.GC()
	hasher := xxh3.New()
	for b.Loop() {
		for _, s := range stores {
			if err := s.Encode(hasher); err != nil {
				b.Fatal(err)
			}
		}
	}
}
