package cadence

// MovingObjectUpdateGroupShift is the base-two logarithm of MovingObjectUpdateGroupCount.
const MovingObjectUpdateGroupShift = 4

// How many update groups each kind of thing is spread over.
const (
	MovingObjectUpdateGroupCount = 16
	NetUpdateGroupCount          = 16
	LaneUpdateGroupCount         = 16
	TreeUpdateGroupCount         = 16
	BuildingUpdateGroupCount     = 16
	CompanyUpdateGroupCount      = 16
	HouseholdUpdateGroupCount    = 16
	CitizenUpdateGroupCount      = 16
	HouseholdPetUpdateGroupCount = 16
)

// How many groups each service's requests are spread over.
const (
	GarbageCollectionDispatchGroupCount = 32
	TransportVehicleDispatchGroupCount  = 8
	RandomTrafficDispatchGroupCount     = 16
	FireRescueDispatchGroupCount        = 4
	PolicePatrolDispatchGroupCount      = 32
	TaxiDispatchGroupCount              = 16
	HealthcareDispatchGroupCount        = 16
	MaintenanceDispatchGroupCount       = 32
	PostVanDispatchGroupCount           = 32
	MailTransferDispatchGroupCount      = 8
	PoliceEmergencyDispatchGroupCount   = 4
	EvacuationDispatchGroupCount        = 4
	PrisonerTransportDispatchGroupCount = 16
	GarbageTransferDispatchGroupCount   = 8
)

// How many frames of movement are kept for drawing in between updates.
const (
	MovingObjectInterpolationFrameCount = 4
	MovingEventInterpolationFrameCount  = 4
)

// The update group of each kind of thing that moves. Some kinds share a group.
const (
	AmbulanceUpdateGroup          = 0
	BusUpdateGroup                = 1
	GarbageTruckUpdateGroup       = 2
	TrainUpdateGroup              = 3
	FireEngineUpdateGroup         = 4
	PoliceCarUpdateGroup          = 5
	TaxiUpdateGroup               = 6
	MaintenanceVehicleUpdateGroup = 7
	WatercraftUpdateGroup         = 8
	PostVanUpdateGroup            = 9
	AircraftUpdateGroup           = 10
	HearseUpdateGroup             = 11
	WorkVehicleUpdateGroup        = 12
	PetUpdateGroup                = 5
	WildlifeUpdateGroup           = 13
	DomesticatedUpdateGroup       = 9
	MovingEventUpdateGroup        = 0
)

// Intervals and delays, in frames.
const (
	BuildingUpdateInterval    = 16
	DispatchInterval          = 16
	DispatchDelay             = 64
	MaxPathfindDelay          = 64
	CreatureSpawnInterval     = 16
	MovingEventUpdateInterval = 16
)

// The update group of each kind of service building. Some kinds share a group.
const (
	TransportStationUpdateGroup  = 0
	HospitalUpdateGroup          = 1
	TransportDepotUpdateGroup    = 2
	GarbageFacilityUpdateGroup   = 5
	SchoolUpdateGroup            = 6
	FireStationUpdateGroup       = 7
	PoliceStationUpdateGroup     = 8
	ParkUpdateGroup              = 9
	MaintenanceDepotUpdateGroup  = 10
	PostFacilityUpdateGroup      = 11
	ParkingFacilityUpdateGroup   = 12
	TelecomFacilityUpdateGroup   = 13
	ExtractorFacilityUpdateGroup = 14
	EmergencyShelterUpdateGroup  = 15
	DisasterFacilityUpdateGroup  = 0
	FirewatchTowerUpdateGroup    = 1
	DeathcareFacilityUpdateGroup = 2
	PrisonUpdateGroup            = 3
	AdminBuildingUpdateGroup     = 4
	WelfareOfficeUpdateGroup     = 5
	ResearchFacilityUpdateGroup  = 6
)
