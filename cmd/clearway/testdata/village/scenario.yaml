name: Village
map: map.osm
population: {households: homes.csv}
zones:
  - {name: village, area: everywhere}
exits:
  - {name: east, at: [7.03, 48.0]}
