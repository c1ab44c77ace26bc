package report

import (
	"encoding/json"
	"io"
	"path/filepath"

	"akswiz/internal/check"
	"akswiz/model/rules"
	"akswiz/model/text"
)

type checkedCluster struct {
	Address string   `json:"address"`
	File    string   `json:"file"`
	Line    int      `json:"line"`
	Unknown []string `json:"unknown"`
}

type finding struct {
	Rule      rules.ID       `json:"rule"`
	Severity  rules.Severity `json:"severity"`
	Address   string         `json:"address"`
	Attribute string         `json:"attribute"`
	File      string         `json:"file"`
	Line      int            `json:"line"`
	Column    int            `json:"column"`
	Message   string         `json:"message"`
	Fix       string         `json:"fix"`
}

// FindingsJSON writes the clusters and the findings as one JSON object.
func FindingsJSON(w io.Writer, results []check.Result) error {
	document := struct {
		Clusters []checkedCluster `json:"clusters"`
		Findings []finding        `json:"findings"`
	}{[]checkedCluster{}, []finding{}}
	for _, result := range results {
		for _, c := range result.Clusters {
			unknown := []string{}
			for _, path := range c.Unknown {
				unknown = append(unknown, printable(path))
			}
			document.Clusters = append(document.Clusters, checkedCluster{printable(c.Address), fileName(c.At.Filename), max(c.At.Start.Line, 1), unknown})
		}
		for _, f := range result.Findings {
			at := f.At()
			document.Findings = append(document.Findings, finding{
				f.Rule.ID, f.Severity, printable(f.Address), printable(f.Attribute),
				fileName(at.Filename), max(at.Start.Line, 1), max(at.Start.Column, 1), printable(f.Message), printable(f.Fix),
			})
		}
	}
	return writeJSON(w, document)
}

func writeJSON[Document any](w io.Writer, document Document) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

// printable is for JSON too, which escapes only some control characters and is often read on a terminal.
func printable[S ~string](s S) string { return text.Printable(string(s)) }

func fileName(name string) string { return printable(filepath.ToSlash(name)) }
