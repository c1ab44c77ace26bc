package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"akswiz/internal/cli"
)

// benchmarkRoot has variables, a tfvars file, a network, an identity and one error.
const benchmarkRoot = "testdata/cases/node-subnet-too-small/bad"

func BenchmarkCheck(b *testing.B) {
	for b.Loop() {
		mustFindErrors(b, benchmarkRoot)
	}
}

// BenchmarkCheckRecursive shows whether the time for a root stays the same as their number grows. With
// -cpu 1,2,4 it shows the use of the cores.
func BenchmarkCheckRecursive(b *testing.B) {
	for _, roots := range []int{100, 1000} {
		b.Run(fmt.Sprint(roots), func(b *testing.B) {
			dir := b.TempDir()
			for i := range roots {
				if err := os.CopyFS(filepath.Join(dir, fmt.Sprint(i)), os.DirFS(benchmarkRoot)); err != nil {
					b.Fatal(err)
				}
			}
			for b.Loop() {
				mustFindErrors(b, "--recursive", dir)
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*roots), "ms/root")
			b.ReportMetric(float64(memory.Sys)/1e6, "MB-from-OS")
		})
	}
}

func mustFindErrors(b *testing.B, args ...string) {
	if code := cli.Run(append([]string{"check"}, args...), nil, io.Discard, io.Discard); code != 1 {
		b.Fatalf("exit code %d, want 1", code)
	}
}
