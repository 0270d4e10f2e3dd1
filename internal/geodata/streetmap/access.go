package streetmap

import "strings"

// The keys that govern each mode, most specific first.
var (
	carKeys  = []string{"motorcar", "motor_vehicle", "vehicle", "access"}
	footKeys = []string{"foot", "access"}
)

// accessValues treats destination, customers and the like as Private, since they all mean no through traffic.
// Walkers who are told to use a side path can still use the street, and the side path is not always mapped.
var accessValues = map[string]Access{
	"yes": Public, "permissive": Public, "designated": Public, "official": Public, "public": Public,
	"discouraged": Public, "use_sidepath": Public,
	"private": Private, "destination": Private, "customers": Private, "delivery": Private, "permit": Private,
	"residents": Private, "agricultural": Private, "forestry": Private, "military": Private, "emergency": Private,
	"restricted": Private, "no": Barred, "psv": Barred, "bus": Barred,
}

// access returns what the first readable one of keys says. Of several values, the most open holds.
func (t tagged) access(keys []string, untagged Access) Access {
	for _, key := range keys {
		list := t.Get(key)
		if list == "" || list == "unknown" {
			continue
		}
		open, readable := Barred, false
		for value := range strings.SplitSeq(list, ";") {
			if access, known := accessValues[strings.ToLower(strings.TrimSpace(value))]; known {
				open, readable = min(open, access), true
			}
		}
		if readable {
			return open
		}
		// Both modes read access=*, and one tag is one case.
		if key != "access" || keys[0] != "foot" {
			t.unreadable("access", key)
		}
	}
	return untagged
}

// carAccess also returns the class, which changes for a path that its tags open to cars.
func carAccess(t tagged, highway string, class Class) (Class, Access) {
	// On a way that is not meant for cars, access=yes and vehicle=yes speak of its own users, and on a narrow one
	// motor_vehicle=yes speaks of mopeds.
	switch {
	case highway == "busway":
		return class, t.access(carKeys[:2], Barred)
	case highway == "pedestrian" && t.Get("area") != "yes":
		if access := t.access(carKeys[:2], Barred); access != Barred {
			return LivingStreet, access
		}
		return Path, Barred
	case highway == "path" || highway == "cycleway" || highway == "bridleway":
		if access := t.access(carKeys[:1], Barred); access != Barred {
			return Track, access
		}
		return Path, Barred
	case class == Path:
		return Path, Barred
	}
	fireRoad := t.Get("service") == "emergency_access"
	untagged := Public
	if class == Track || fireRoad {
		untagged = Private
	}
	access := t.access(carKeys, untagged)
	if access == Barred && (fireRoad || isSet(t.Tags, "emergency")) {
		access = Private // A road kept for emergencies is just what a plan may open.
	}
	return class, access
}

func footAccess(t tagged, highway string, class Class) Access {
	switch {
	case class == Motorway:
		return Barred
	case highway == "busway" || t.Get("motorroad") == "yes":
		return t.access(footKeys[:1], Barred)
	}
	return t.access(footKeys, Public)
}

var (
	// openings stop nobody unless their tags say so.
	openings = wordSet(`no entrance cattle_grid toll_booth border_control kerb height_restrictor sally_port arch
		coupure`)
	// obstacles stop cars and let walkers by.
	obstacles = wordSet(`bollard block cycle_barrier motorcycle_barrier planter log stone rock pole post jersey_barrier
		bus_trap sump_buster debris tank_trap`)
	// footGates are too narrow for a car.
	footGates = wordSet(`stile horse_stile kissing_gate wicket_gate turnstile full-height_turnstile door`)
	walls     = wordSet(`wall fence hedge retaining_wall city_wall guard_rail ditch`)
)

// gates returns who may pass a node. Any barrier of no other kind is a gate, which a plan can always open.
func gates(t tagged) (car, foot Access) {
	barrier := firstValue(t.Tags, "barrier")
	switch {
	case barrier == "":
		return Public, Public
	case obstacles[barrier]:
		// Here access=* is ambiguous, but a rising bollard names the motor vehicles that it lets through.
		return t.access(carKeys[:2], Barred), t.access(footKeys[:1], Public)
	case walls[barrier]:
		return Barred, t.access(footKeys[:1], Barred)
	}
	car, foot = Private, t.access(footKeys, Public)
	locked := t.Get("locked") == "yes"
	if locked {
		foot = t.access(footKeys[:1], Private)
	}
	switch {
	case footGates[barrier]:
		car = Barred
	case locked:
	case openings[barrier]:
		car = t.access(carKeys, Public)
	default:
		car = min(t.access(carKeys, Private), Private)
	}
	return car, min(foot, Private)
}
