package table

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

// readBook spells each row as line:lon/name, or else gives the error.
func readBook(t *testing.T, book *excelize.File, sheet string) string {
	t.Helper()
	data, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	table, err := fromWorkbook("t.xlsx", data.Bytes(), sheet, testColumns)
	if err != nil {
		return err.Error()
	}
	var rows []string
	for table.Next() {
		rows = append(rows, fmt.Sprintf("%d:%s/%s", table.Line(), table.Text(0), table.Text(2)))
	}
	return strings.Join(rows, " ")
}

func fill(book *excelize.File, sheet string, rows ...[]any) {
	_, _ = book.NewSheet(sheet)
	for i, row := range rows {
		_ = book.SetSheetRow(sheet, fmt.Sprint("B", i+1), &row)
	}
}

func TestCellsKeepTheirValuesAndRowsTheirNumbers(t *testing.T) {
	book := excelize.NewFile()
	fill(book, "Homes", []any{"Our homes"}, nil, []any{"lon", "name"}, []any{1.23456, "a,\nb"}, nil,
		[]any{2, time.Date(2030, 6, 5, 14, 30, 0, 0, time.UTC)}, []any{3, 90 * time.Minute}, []any{4})
	_ = book.SetCellDefault("Homes", "C8", "2.9999999999999996")
	twoDecimals, _ := book.NewStyle(&excelize.Style{NumFmt: 2})
	_ = book.SetCellStyle("Homes", "B4", "B4", twoDecimals)
	if got, want := readBook(t, book, ""), "4:1.23456/a, b 6:2/2030-06-05 14:30:00 7:3/1:30:00 8:4/3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestASheetIsChosenOnlyWhereThereIsNoDoubt(t *testing.T) {
	book := excelize.NewFile()
	fill(book, "Old", []any{"lon"}, []any{1})
	fill(book, "New", []any{"lon"}, []any{2})
	expect := func(sheet, want string) {
		t.Helper()
		if got := readBook(t, book, sheet); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	expect("", `2 layers: "Old", "New"`)
	expect("old", "^2:1/$")
	_ = book.SetSheetVisible("Old", false)
	expect("", "^2:2/$")
	_ = book.SetCellFormula("New", "B3", "B2+1")
	expect("", "cell B3: .*without its result")
}
