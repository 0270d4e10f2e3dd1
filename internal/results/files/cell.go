package files

// Cell spells a name as a CSV cell that a spreadsheet will not run as a formula.
func Cell(text string) string { return string(appendCell(nil, text)) }
