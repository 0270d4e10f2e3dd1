package findings

// Outcome is the little that a study keeps of a run.
type Outcome struct {
	All Cohort
	// Zones and Groups match the Summary's.
	Zones, Groups []Cohort
	// SafeByMinute counts the safe evacuees from minute 0 until the count last changes.
	SafeByMinute []int32
	TimedOut     bool
}

// Cohort is how the evacuees of a town, a zone or a group fared.
type Cohort struct {
	Name                                string
	Evacuees, Safe, Trapped, Casualties int
	ClearanceS                          Percentiles
	// LastSafeS is when the last of them who got out did so, or 0.
	LastSafeS float64
}
