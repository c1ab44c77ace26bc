package guardrail

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"akswiz/model/config"
	"akswiz/model/question"
)

func typeOf(q *question.Question) cty.Type {
	switch q.Kind {
	case question.Flag:
		return cty.Bool
	case question.Number:
		return cty.Number
	case question.List:
		return cty.List(cty.String)
	case question.Tags:
		return cty.Map(cty.String)
	default:
		return cty.String
	}
}

// valueOf is an answer as a condition sees it. One that says nothing is null, or an empty list or map.
func valueOf(q *question.Question, f config.Fact) cty.Value {
	value := untyped(f)
	if f.IsUnset() && q.Kind == question.List {
		value = cty.EmptyTupleVal
	} else if f.IsUnset() && q.Kind == question.Tags {
		value = cty.EmptyObjectVal
	}
	typed, err := convert.Convert(value, typeOf(q))
	if err != nil {
		return cty.UnknownVal(typeOf(q))
	}
	return typed
}

func untyped(f config.Fact) cty.Value {
	switch {
	case f.IsUnset():
		return cty.NullVal(cty.String)
	case f.Shape == config.Opaque:
		return cty.UnknownVal(cty.String)
	case f.Shape == config.List:
		items := make([]cty.Value, len(f.Children))
		for i, item := range f.Children {
			items[i] = untyped(item)
		}
		return cty.TupleVal(items)
	case f.Shape == config.Object:
		fields := map[string]cty.Value{}
		for _, field := range f.Children {
			if !field.IsUnset() {
				fields[field.Name] = untyped(field)
			}
		}
		return cty.ObjectVal(fields)
	default:
		return cty.StringVal(f.Literal)
	}
}
