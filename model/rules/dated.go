package rules

import (
	"strconv"
	"strings"
	"time"

	"akswiz/model/cluster"
	"akswiz/model/config"
)

// The tables in this file are as Microsoft published them in August 2026. They age within months,
// so whatever is newer than a table is never an error.

// KubenetRetirement is the last day of support for kubenet.
var KubenetRetirement = day("2028-03-31")

// Minor is a minor version of Kubernetes 1: 34 is 1.34.
type Minor int

func (m Minor) String() string { return "1." + strconv.Itoa(int(m)) }

// KubernetesRelease is a minor version, and its last days of support without and with the long-term plan.
type KubernetesRelease struct {
	Minor            Minor
	Until, UntilLong time.Time
}

// KubernetesReleases are the known ones, newest first.
var KubernetesReleases = []KubernetesRelease{
	{37, day("2027-10-31"), day("2028-10-31")},
	{36, day("2027-06-30"), day("2028-06-30")},
	{35, day("2027-03-31"), day("2028-03-31")},
	{34, day("2026-11-30"), day("2027-11-30")},
	{33, day("2026-07-31"), day("2027-07-31")},
	{32, day("2026-03-31"), day("2027-03-31")},
	{31, day("2025-11-01"), day("2026-11-30")},
	{30, day("2025-08-22"), day("2026-07-31")},
	{29, day("2025-03-31"), day("2026-04-30")},
}

// IstioRevision is a revision of the Istio add-on, its last day of support, and the Kubernetes versions that it runs on.
type IstioRevision struct {
	Name           string
	Until          time.Time
	Oldest, Newest Minor
}

// IstioRevisions are the known ones, newest first.
var IstioRevisions = []IstioRevision{
	{"asm-1-30", day("2026-12-31"), 32, 36},
	{"asm-1-29", day("2026-09-30"), 31, 36},
	{"asm-1-28", day("2026-08-31"), 30, 35},
	{"asm-1-27", day("2026-05-31"), 29, 35},
	{"asm-1-26", day("2026-04-30"), 28, 34},
	{"asm-1-25", day("2026-01-31"), 28, 33},
	{"asm-1-24", day("2025-09-30"), 28, 33},
	{"asm-1-23", day("2025-06-30"), 27, 32},
}

// osSKUs holds the Kubernetes versions of each os_sku that names a release of its system.
var osSKUs = map[string]struct{ oldest, newest Minor }{
	"Ubuntu2204":  {25, 36},
	"Ubuntu2404":  {32, 38},
	"AzureLinux3": {28, 36},
	"Windows2019": {14, 32},
	"Windows2022": {23, 36},
}

func day(date string) time.Time {
	t, err := time.Parse(time.DateOnly, date)
	if err != nil {
		panic(err)
	}
	return t
}

// past reports that the whole of that day is over.
func past(c *cluster.Cluster, lastDay time.Time) bool {
	return c.Intent.Today.After(lastDay.Add(24 * time.Hour))
}

// minorOf reads a Kubernetes version such as "1.34" or "1.34.2".
func minorOf(version config.Fact) (Minor, bool) {
	text, known := version.Text()
	rest, isOne := strings.CutPrefix(text, "1.")
	if !known || !isOne {
		return 0, false
	}
	minor, _, _ := strings.Cut(rest, ".")
	n, err := strconv.Atoi(minor)
	return Minor(n), err == nil
}
