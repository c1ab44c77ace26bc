package question

import (
	"akswiz/model/answer"
	"akswiz/model/config"
)

// Fact returns an answer as a fact that leads back to it. One that says nothing is unset.
func (q *Question) Fact(value answer.Value) config.Fact {
	var f config.Fact
	switch {
	case value.IsZero():
	case q.Kind == List:
		f = config.ListOf()
		for _, item := range value.List {
			f.Children = append(f.Children, config.TextOf(item))
		}
	case q.Kind == Tags:
		f = config.ObjectOf()
		for _, name := range value.TagNames() {
			f.Children = append(f.Children, config.TextOf(value.Tags[name]).Named(name))
		}
	default:
		f = config.TextOf(value.Text)
		switch q.Kind {
		case Flag:
			f.Shape = config.Bool
		case Number:
			f.Shape = config.Number
		}
	}
	f.Origin = q.origin
	return f
}
