"""The datum shifts that PROJ would choose among, reduced to seven parameters and a box each."""

import ctypes as c
import ctypes.util
import math

ARC_SECOND = math.pi / 648000
NONE = (0.0,) * 7
PARTIAL_INTERSECTION, DISCARD_IF_GRID_MISSING = 1, 1

# GDAL's Python module cannot list operations, so PROJ is called directly.
library = c.CDLL(ctypes.util.find_library("proj"))


def call(name, result, *arguments):
    function = getattr(library, "proj_" + name)
    function.restype = result
    value = function(*arguments) if name == "list_get_count" else function(None, *arguments)  # the default context
    return c.c_void_p(value) if result is c.c_void_p else value


def seven_parameters(pipeline):
    """Sums the steps of a pipeline in the position vector convention. Gives None if one is of another kind."""
    total = list(NONE)
    for step in pipeline.split("+step"):
        words = dict((word[1:].split("=") + [""])[:2] for word in step.split())
        if words.get("proj") in ("hgridshift", "gridshift", "xyzgridshift", "geogoffset", "horner", "tinshift"):
            return None
        if words.get("proj") not in ("helmert", "molobadekas"):
            continue
        p = [float(words.get(key, 0)) for key in ("x", "y", "z", "rx", "ry", "rz", "s")]
        if words.get("convention") == "coordinate_frame":
            p[3:6] = [-r for r in p[3:6]]
        pivot = [float(words.get(key, 0)) for key in ("px", "py", "pz")]
        p[:3] = [t + before - after for t, before, after in zip(p, pivot, move([0, 0, 0] + p[3:], *pivot))]
        total = [t + (-v if "inv" in words else v) for t, v in zip(total, p)]
    return tuple(round(v, 5) + 0.0 for v in total)


def candidates(code):
    """Lists (rank, parameters, boxes in degrees) from a system to WGS 84. A rank is (accuracy, "land" or "sea")."""
    source, target = (call("create", c.c_void_p, b"EPSG:%d" % n) for n in (code, 4326))
    factory = call("create_operation_factory_context", c.c_void_p, None)
    call("operation_factory_context_set_spatial_criterion", None, factory, PARTIAL_INTERSECTION)
    call("operation_factory_context_set_grid_availability_use", None, factory, DISCARD_IF_GRID_MISSING)
    operations = call("create_operations", c.c_void_p, source, target, factory)
    found = []
    for i in range(call("list_get_count", c.c_int, operations)):
        operation = call("list_get", c.c_void_p, operations, i)
        pipeline = call("as_proj_string", c.c_char_p, operation, 0, None)
        if not pipeline or call("coordoperation_has_ballpark_transformation", c.c_int, operation):
            continue
        sides, area = [c.c_double() for _ in range(4)], c.c_char_p()
        call("get_area_of_use", c.c_int, operation, *map(c.byref, sides), c.byref(area))
        w, s, e, n = (side.value for side in sides)
        accuracy = call("coordoperation_get_accuracy", c.c_double, operation)
        parameters = seven_parameters(pipeline.decode())
        if parameters:
            boxes = [(w, s, e, n)] if w <= e else [(w, s, 180, n), (-180, s, e, n)]
            found.append(((accuracy, "sea" if b"- offshore" in (area.value or b"") else "land"), parameters, boxes))
    return found


def choose(regions, x, y):
    """Picks among (rank, parameters, box) as shifts.at in shift.go does, and gives the parameters."""
    holding = [region for region in regions if region[2] and holds(region[2], x, y)] or regions[:1]
    best = holding[0]
    for region in holding[1:]:
        (accuracy, place), _, box = region
        (least, _), _, outer = best
        within = outer[0] < box[0] and outer[1] < box[1] and box[2] < outer[2] and box[3] < outer[3]
        if place == "land" and (0 <= accuracy < least or accuracy == least and within):
            best = region
    return best[1]


def holds(box, x, y):
    return box[0] <= x <= box[2] and box[1] <= y <= box[3]


def overlap(p, q):
    return p[0] <= q[2] and q[0] <= p[2] and p[1] <= q[3] and q[1] <= p[3]


def move(p, x, y, z):
    rx, ry, rz = (r * ARC_SECOND for r in p[3:6])
    m = 1 + p[6] * 1e-6
    return p[0] + m * (x - rz * y + ry * z), p[1] + m * (y + rz * x - rx * z), p[2] + m * (z - ry * x + rx * y)


def to_wgs84(p, a, inverse_flattening, lon, lat):
    f = 1 / inverse_flattening if inverse_flattening else 0
    e2, lon, lat = f * (2 - f), math.radians(lon), math.radians(lat)
    n = a / math.sqrt(1 - e2 * math.sin(lat) ** 2)
    r = n * math.cos(lat)
    x, y, z = move(p, r * math.cos(lon), r * math.sin(lon), n * (1 - e2) * math.sin(lat))
    e2, r = 0.00669437999014, math.hypot(x, y)
    for _ in range(3):
        lat = math.atan2(z + e2 * 6378137 * math.sin(lat) / math.sqrt(1 - e2 * math.sin(lat) ** 2), r)
    return math.degrees(math.atan2(y, x)), math.degrees(lat)


def apart_m(p, q):
    return 111320 * math.hypot(((p[0] - q[0] + 180) % 360 - 180) * math.cos(math.radians(p[1])), p[1] - q[1])
