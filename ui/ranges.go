package ui

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"akswiz/model/address"
)

// addressPlan draws how a range is carved, how full each part is, and how far the cluster can grow.
func (c canvas) addressPlan(layout address.Layout) []string {
	if len(layout.Parts) == 0 {
		return nil
	}
	var lines []string
	if layout.Within.IsValid() {
		lines = append(lines, c.carving(layout))
	}
	var useWidth, rangeWidth, countWidth int
	count := func(part address.Part) string { return fmt.Sprintf("%d of %d", part.Used, part.Room) }
	for _, part := range layout.Parts {
		useWidth, rangeWidth = max(useWidth, len(part.Use)), max(rangeWidth, len(part.Range.String()))
		countWidth = max(countWidth, len(count(part)))
	}
	gaugeWidth := min(max(c.width-useWidth-rangeWidth-countWidth-6, 2), 20)
	for _, part := range layout.Parts {
		glyph, style := c.swatch(part.Use)
		if !layout.Within.IsValid() || part.Use == address.PodRange {
			glyph = " "
		}
		full := min((part.Used*gaugeWidth+part.Room-1)/max(part.Room, 1), gaugeWidth)
		lines = append(lines, fmt.Sprintf("%s %-*s %-*s %s%s %s", style.Render(glyph), useWidth, part.Use, rangeWidth, part.Range,
			style.Render(strings.Repeat("━", max(full, 0))), c.muted.Render(strings.Repeat("─", gaugeWidth-max(full, 0))), count(part)))
	}
	return append(lines, c.paragraph(c.muted, "", layout.Ceiling())...)
}

// carving is the whole range as a bar. The smallest subnets are drawn last, so that none is hidden.
func (c canvas) carving(layout address.Layout) string {
	label := layout.Within.String() + " "
	width := int64(min(max(c.width-len(label), 8), 64))
	cells := slices.Repeat([]address.Use{""}, int(width))
	size := func(p netip.Prefix) int64 { return 1 << (32 - p.Bits()) }
	start := func(p netip.Prefix) int64 { return int64(binary.BigEndian.Uint32(p.Addr().AsSlice())) }
	for _, part := range slices.SortedFunc(slices.Values(layout.Parts), func(a, b address.Part) int { return a.Range.Bits() - b.Range.Bits() }) {
		if part.Use == address.PodRange || !layout.Within.Contains(part.Range.Addr()) {
			continue
		}
		first := (start(part.Range) - start(layout.Within)) * width / size(layout.Within)
		for i := first; i < min(first+max(size(part.Range)*width/size(layout.Within), 1), width); i++ {
			cells[i] = part.Use
		}
	}
	bar := c.strong.Render(label)
	for len(cells) > 0 {
		run := 1
		for run < len(cells) && cells[run] == cells[0] {
			run++
		}
		glyph, style := c.swatch(cells[0])
		bar, cells = bar+style.Render(strings.Repeat(glyph, run)), cells[run:]
	}
	return bar
}

// swatch tells the parts apart, with colour or without.
func (c canvas) swatch(use address.Use) (string, lipgloss.Style) {
	switch use {
	case address.ForNodes:
		return "█", c.accent
	case address.ForPods, address.PodRange:
		return "▓", c.good
	case address.ForAPIServer:
		return "▒", c.keyword
	}
	return "·", c.muted
}
