package osmwrite

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/klauspost/compress/zlib"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/clearway-sim/clearway/internal/geo"
	"github.com/clearway-sim/clearway/internal/geodata/osm"
)

// elementsPerBlock is the customary count, which keeps ordinary blocks far below the format's 32 MiB.
const elementsPerBlock = 8000

// PBF returns the map as an .osm.pbf file, with dense nodes and zlib blocks.
func (f *File) PBF() []byte {
	var header message
	if f.Box != nil {
		nano := func(units int32) uint64 { return protowire.EncodeZigZag(int64(units) * (1e9 / geo.UnitsPerDegree)) }
		southWest, northEast := f.Box.SouthWest, f.Box.NorthEast
		header = header.bytes(1, message{}.varint(1, nano(southWest.Lon)).varint(2, nano(northEast.Lon)).
			varint(3, nano(northEast.Lat)).varint(4, nano(southWest.Lat)))
	}
	header = header.bytes(4, []byte("OsmSchema-V0.6")).bytes(4, []byte("DenseNodes"))
	header = header.bytes(16, []byte(osm.OwnGenerator))
	out := appendBlob(nil, "OSMHeader", header)
	out = appendBlocks(out, f.Nodes, denseNodes)
	out = appendBlocks(out, f.Ways, ways)
	return appendBlocks(out, f.Relations, relations)
}

func appendBlocks[E any](out []byte, elements []E, encode func([]E, *stringTable) message) []byte {
	for chunk := range slices.Chunk(elements, elementsPerBlock) {
		table := stringTable{indexes: map[string]uint64{}, encoded: message{}.bytes(1, nil)}
		group := encode(chunk, &table)
		out = appendBlob(out, "OSMData", message{}.bytes(1, table.encoded).bytes(2, group))
	}
	return out
}

func appendBlob(out []byte, kind string, contents message) []byte {
	var packed bytes.Buffer
	stream := zlib.NewWriter(&packed)
	_, _ = stream.Write(contents) // A bytes.Buffer never fails.
	_ = stream.Close()
	blob := message{}.varint(2, uint64(len(contents))).bytes(3, packed.Bytes())
	header := message{}.bytes(1, []byte(kind)).varint(3, uint64(len(blob)))
	return append(append(binary.BigEndian.AppendUint32(out, uint32(len(header))), header...), blob...)
}

func denseNodes(nodes []osm.Node, table *stringTable) message {
	var ids, lats, lons, tags, versions, visible list
	for _, n := range nodes {
		ids.addDelta(n.ID)
		lats.addDelta(int64(n.At.Lat))
		lons.addDelta(int64(n.At.Lon))
		versions.add(uint64(n.Version))
		visible.add(protowire.EncodeBool(!n.Deleted))
		for _, t := range n.Tags {
			tags.add(table.index(t.Key))
			tags.add(table.index(t.Value))
		}
		tags.add(0)
	}
	info := message{}.bytes(1, versions.data).bytes(6, visible.data)
	return message{}.bytes(2,
		message{}.bytes(1, ids.data).bytes(5, info).bytes(8, lats.data).bytes(9, lons.data).bytes(10, tags.data))
}

func ways(all []osm.Way, table *stringTable) (group message) {
	for _, w := range all {
		var refs list
		for _, id := range w.Nodes {
			refs.addDelta(id)
		}
		group = group.bytes(3, common(w.Element, table).bytes(8, refs.data))
	}
	return group
}

func relations(all []osm.Relation, table *stringTable) (group message) {
	for _, r := range all {
		var roles, ids, kinds list
		for _, m := range r.Members {
			roles.add(table.index(m.Role))
			ids.addDelta(m.ID)
			kinds.add(uint64(m.Kind))
		}
		group = group.bytes(4, common(r.Element, table).bytes(8, roles.data).bytes(9, ids.data).bytes(10, kinds.data))
	}
	return group
}

func common(e osm.Element, table *stringTable) message {
	var keys, values list
	for _, t := range e.Tags {
		keys.add(table.index(t.Key))
		values.add(table.index(t.Value))
	}
	info := message{}.varint(1, uint64(e.Version)).varint(6, protowire.EncodeBool(!e.Deleted))
	return message{}.varint(1, uint64(e.ID)).bytes(2, keys.data).bytes(3, values.data).bytes(4, info)
}

// message is a protocol buffer being built. Field numbers are those of the format's osmformat.proto.
type message []byte

func (m message) varint(field protowire.Number, value uint64) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), value)
}

func (m message) bytes(field protowire.Number, data []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), data)
}

// list is a packed list of varints.
type list struct {
	data []byte
	last int64
}

func (l *list) add(value uint64) { l.data = protowire.AppendVarint(l.data, value) }

func (l *list) addDelta(value int64) {
	l.add(protowire.EncodeZigZag(value - l.last))
	l.last = value
}

// stringTable numbers a block's strings from 1, because 0 ends a dense node's tags.
type stringTable struct {
	indexes map[string]uint64
	encoded message
}

func (t *stringTable) index(s string) uint64 {
	if t.indexes[s] == 0 {
		t.indexes[s] = uint64(len(t.indexes)) + 1
		t.encoded = t.encoded.bytes(1, []byte(s))
	}
	return t.indexes[s]
}
