package cadence

import "testing"

// constants maps a name to its value and the value that it should have.
type constants map[string][2]int

func (c constants) check(t *testing.T) {
	for name, values := range c {
		t.Run(name, func(t *testing.T) {
			if values[0] != values[1] {
				t.Errorf("got %d, want %d", values[0], values[1])
			}
		})
	}
}

func TestIntervalsAndDelaysHaveTheirNumberOfFrames(t *testing.T) {
	constants{
		"FramesPerSecond":                     {FramesPerSecond, 60},
		"MovingObjectInterpolationFrameCount": {MovingObjectInterpolationFrameCount, 4},
		"MovingEventInterpolationFrameCount":  {MovingEventInterpolationFrameCount, 4},
		"BuildingUpdateInterval":              {BuildingUpdateInterval, 16},
		"DispatchInterval":                    {DispatchInterval, 16},
		"DispatchDelay":                       {DispatchDelay, 64},
		"MaxPathfindDelay":                    {MaxPathfindDelay, 64},
		"CreatureSpawnInterval":               {CreatureSpawnInterval, 16},
		"MovingEventUpdateInterval":           {MovingEventUpdateInterval, 16},
	}.check(t)
}

func TestEachKindOfThingHasItsNumberOfUpdateGroups(t *testing.T) {
	constants{
		"MovingObjectUpdateGroupShift": {MovingObjectUpdateGroupShift, 4},
		"MovingObjectUpdateGroupCount": {MovingObjectUpdateGroupCount, 16},
		"NetUpdateGroupCount":          {NetUpdateGroupCount, 16},
		"LaneUpdateGroupCount":         {LaneUpdateGroupCount, 16},
		"TreeUpdateGroupCount":         {TreeUpdateGroupCount, 16},
		"BuildingUpdateGroupCount":     {BuildingUpdateGroupCount, 16},
		"CompanyUpdateGroupCount":      {CompanyUpdateGroupCount, 16},
		"HouseholdUpdateGroupCount":    {HouseholdUpdateGroupCount, 16},
		"CitizenUpdateGroupCount":      {CitizenUpdateGroupCount, 16},
		"HouseholdPetUpdateGroupCount": {HouseholdPetUpdateGroupCount, 16},
	}.check(t)
}

func TestEachServiceHasItsNumberOfDispatchGroups(t *testing.T) {
	constants{
		"GarbageCollectionDispatchGroupCount": {GarbageCollectionDispatchGroupCount, 32},
		"TransportVehicleDispatchGroupCount":  {TransportVehicleDispatchGroupCount, 8},
		"RandomTrafficDispatchGroupCount":     {RandomTrafficDispatchGroupCount, 16},
		"FireRescueDispatchGroupCount":        {FireRescueDispatchGroupCount, 4},
		"PolicePatrolDispatchGroupCount":      {PolicePatrolDispatchGroupCount, 32},
		"TaxiDispatchGroupCount":              {TaxiDispatchGroupCount, 16},
		"HealthcareDispatchGroupCount":        {HealthcareDispatchGroupCount, 16},
		"MaintenanceDispatchGroupCount":       {MaintenanceDispatchGroupCount, 32},
		"PostVanDispatchGroupCount":           {PostVanDispatchGroupCount, 32},
		"MailTransferDispatchGroupCount":      {MailTransferDispatchGroupCount, 8},
		"PoliceEmergencyDispatchGroupCount":   {PoliceEmergencyDispatchGroupCount, 4},
		"EvacuationDispatchGroupCount":        {EvacuationDispatchGroupCount, 4},
		"PrisonerTransportDispatchGroupCount": {PrisonerTransportDispatchGroupCount, 16},
		"GarbageTransferDispatchGroupCount":   {GarbageTransferDispatchGroupCount, 8},
	}.check(t)
}

func TestEachKindOfVehicleAnimalAndBuildingHasItsUpdateGroup(t *testing.T) {
	constants{
		"AmbulanceUpdateGroup":          {AmbulanceUpdateGroup, 0},
		"BusUpdateGroup":                {BusUpdateGroup, 1},
		"GarbageTruckUpdateGroup":       {GarbageTruckUpdateGroup, 2},
		"TrainUpdateGroup":              {TrainUpdateGroup, 3},
		"FireEngineUpdateGroup":         {FireEngineUpdateGroup, 4},
		"PoliceCarUpdateGroup":          {PoliceCarUpdateGroup, 5},
		"TaxiUpdateGroup":               {TaxiUpdateGroup, 6},
		"MaintenanceVehicleUpdateGroup": {MaintenanceVehicleUpdateGroup, 7},
		"WatercraftUpdateGroup":         {WatercraftUpdateGroup, 8},
		"PostVanUpdateGroup":            {PostVanUpdateGroup, 9},
		"AircraftUpdateGroup":           {AircraftUpdateGroup, 10},
		"HearseUpdateGroup":             {HearseUpdateGroup, 11},
		"WorkVehicleUpdateGroup":        {WorkVehicleUpdateGroup, 12},
		"PetUpdateGroup":                {PetUpdateGroup, 5},
		"WildlifeUpdateGroup":           {WildlifeUpdateGroup, 13},
		"DomesticatedUpdateGroup":       {DomesticatedUpdateGroup, 9},
		"MovingEventUpdateGroup":        {MovingEventUpdateGroup, 0},
		"TransportStationUpdateGroup":   {TransportStationUpdateGroup, 0},
		"HospitalUpdateGroup":           {HospitalUpdateGroup, 1},
		"TransportDepotUpdateGroup":     {TransportDepotUpdateGroup, 2},
		"GarbageFacilityUpdateGroup":    {GarbageFacilityUpdateGroup, 5},
		"SchoolUpdateGroup":             {SchoolUpdateGroup, 6},
		"FireStationUpdateGroup":        {FireStationUpdateGroup, 7},
		"PoliceStationUpdateGroup":      {PoliceStationUpdateGroup, 8},
		"ParkUpdateGroup":               {ParkUpdateGroup, 9},
		"MaintenanceDepotUpdateGroup":   {MaintenanceDepotUpdateGroup, 10},
		"PostFacilityUpdateGroup":       {PostFacilityUpdateGroup, 11},
		"ParkingFacilityUpdateGroup":    {ParkingFacilityUpdateGroup, 12},
		"TelecomFacilityUpdateGroup":    {TelecomFacilityUpdateGroup, 13},
		"ExtractorFacilityUpdateGroup":  {ExtractorFacilityUpdateGroup, 14},
		"EmergencyShelterUpdateGroup":   {EmergencyShelterUpdateGroup, 15},
		"DisasterFacilityUpdateGroup":   {DisasterFacilityUpdateGroup, 0},
		"FirewatchTowerUpdateGroup":     {FirewatchTowerUpdateGroup, 1},
		"DeathcareFacilityUpdateGroup":  {DeathcareFacilityUpdateGroup, 2},
		"PrisonUpdateGroup":             {PrisonUpdateGroup, 3},
		"AdminBuildingUpdateGroup":      {AdminBuildingUpdateGroup, 4},
		"WelfareOfficeUpdateGroup":      {WelfareOfficeUpdateGroup, 5},
		"ResearchFacilityUpdateGroup":   {ResearchFacilityUpdateGroup, 6},
	}.check(t)
}

// checkTurns walks twice round four groups, and looks at the first and last frame of each turn.
func checkTurns(t *testing.T, turnFrames Frame, group func(Frame) (int, error)) {
	t.Helper()
	for turn := range Frame(8) {
		for _, f := range []Frame{turn * turnFrames, (turn+1)*turnFrames - 1} {
			if got, err := group(f); got != int(turn%4) || err != nil {
				t.Errorf("frame %d: got group %d, %v; want %d", f, got, err, turn%4)
			}
		}
	}
}

func TestGroupsTakeTurnsOfAnInterval(t *testing.T) {
	checkTurns(t, 16, func(f Frame) (int, error) { return GroupByInterval(f, 16, 4) })
}

func TestEachGroupGetsItsUpdatesPerDay(t *testing.T) {
	checkTurns(t, 32768, func(f Frame) (int, error) { return GroupPerDay(f, 2, 4) })
}

func TestEachGroupGetsOneRareUpdateInItsDays(t *testing.T) {
	checkTurns(t, 196608, func(f Frame) (int, error) { return GroupByDays(f, 3, 4) })
}
