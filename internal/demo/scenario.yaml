# Wrenmouth is a made-up town. A storm surge is forecast, and the low ground by the sea and the river must be cleared.
# Most people live south of the River Wren, which has only two bridges.
#
# Only `map` and `zones` are required. Change something, then run this from the same folder:
#
#   clearway check scenario.yaml                 # reads the files, and says what is in them
#   clearway run scenario.yaml --out my-plan     # writes my-plan/report.html
#
# Paths count from this file's folder. A point is [longitude, latitude]. Times count from the start of the run.

name: Wrenmouth storm surge
map: town.osm.pbf          # any OpenStreetMap extract will do
seed: 1                    # the same seed always gives the same results

population:
  total: 30000             # on the whole map, spread over its homes by floor area
  cars_per_household: 1    # cars taken, on average
  carless: 12%             # of households; most get a lift, and the rest walk
  needs_help_in_care: 0

# Who is told to leave, and when. Each area here is the polygons of a GeoJSON file with one `zone` value.
# An area can also be {circle: {center: POINT, radius: 2km}}, {bbox: [W, S, E, N]} or `everywhere`.
zones:
  - name: Old Town         # with the islet of Gull Holm, which has no road to the mainland
    area: {file: zones.geojson, where: {zone: A}}
    order: 0m
  - name: Sandfield
    area: {file: zones.geojson, where: {zone: B}}
    order: 15m
  - name: Northbank
    area: {file: zones.geojson, where: {zone: C}}
    order: 45m

response:
  departure: residents     # households set off over about two hours from their order; try `workers` or {fixed: 10m}
  to_shelter: 6%           # of drivers; the rest leave town

# People are safe once they reach an exit or a shelter. Leave `exits` out to have them placed on the main roads.
exits:
  - {name: Moor Road, at: [2.4471, 54.8157]}
  - {name: Upland Road, at: [2.5184, 54.8189]}
  - {name: Coast Road, at: [2.5412, 54.8153]}

shelters:
  - {name: Beacon Hill Hall, at: [2.497, 54.8166], capacity: 2500}

# Things to try. Remove the # from `roads:` and from one of the lines below it.
#
# roads:
#   - {street: Town Bridge, contraflow: forward}                 # both lanes run north
#   - {street: Meadow Bridge, close: true, from: 30m, until: 2h} # a crash blocks it
#
# Or change a value for one run, without editing this file:
#
#   clearway run scenario.yaml --out rain --set 'traffic.weather={capacity: 0.85, speed: 0.9}'
