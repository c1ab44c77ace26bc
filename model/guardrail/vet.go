package guardrail

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"akswiz/model/answer"
	"akswiz/model/question"
)

// vet finds the conditions that HCL would evaluate without complaint, and that could never hold:
// HCL says false to private_cluster == "true" and to private_dns_zone == "system".
func (g *guardrail) vet() hcl.Diagnostics {
	if len(g.reads) == 0 {
		return hcl.Diagnostics{mistake(g.when.Range(), `when names no answer: write a condition without quotes around it, such as private_dns_zone == "System"`)}
	}
	anything := &hcl.EvalContext{Variables: map[string]cty.Value{}, Functions: functions}
	for _, q := range g.reads {
		anything.Variables[string(q.Name)] = cty.UnknownVal(typeOf(q))
	}
	diags := hclsyntax.VisitAll(g.when, vetNode)
	if diags.HasErrors() {
		return diags
	}
	result, diags := g.when.Value(anything)
	switch {
	case diags.HasErrors():
	case result.Type() != cty.Bool && result.Type() != cty.DynamicPseudoType:
		diags = diags.Append(mistake(g.when.Range(), "when must be true or false, and this is a %s", result.Type().FriendlyName()))
	case result.IsKnown():
		diags = diags.Append(mistake(g.when.Range(), "this condition does not depend on the answers that it names"))
	}
	return diags
}

func vetNode(node hclsyntax.Node) hcl.Diagnostics {
	switch e := node.(type) {
	case *hclsyntax.BinaryOpExpr:
		if e.Op == hclsyntax.OpEqual || e.Op == hclsyntax.OpNotEqual {
			return vetEqual(answerIn(e.LHS), e.RHS).Extend(vetEqual(answerIn(e.RHS), e.LHS))
		}
	case *hclsyntax.FunctionCallExpr:
		if _, known := functions[e.Name]; !known {
			// Inside try or can, or behind a test, evaluation would not find it.
			_, diags := e.Value(&hcl.EvalContext{Functions: functions})
			return diags
		}
		if e.Name == "contains" && len(e.Args) == 2 {
			return vetContains(e.Args[0], e.Args[1])
		}
	}
	return nil
}

func vetEqual(q *question.Question, other hclsyntax.Expression) hcl.Diagnostics {
	switch {
	case q == nil:
		return nil
	case typeOf(q).IsCollectionType():
		return hcl.Diagnostics{mistake(other.Range(), "%s is never null, and == cannot compare it: use length(%[1]s) or contains", q.Name)}
	default:
		return vetLiteral(q, typeOf(q), other)
	}
}

func vetContains(list, item hclsyntax.Expression) (diags hcl.Diagnostics) {
	if q := answerIn(list); q != nil && q.Kind == question.List {
		return vetLiteral(q, cty.String, item)
	}
	if literals, written := list.(*hclsyntax.TupleConsExpr); written {
		for _, literal := range literals.Exprs {
			diags = diags.Extend(vetEqual(answerIn(item), literal))
		}
	}
	return diags
}

// vetLiteral demands of a constant that the answer can equal it.
func vetLiteral(q *question.Question, want cty.Type, expr hclsyntax.Expression) hcl.Diagnostics {
	literal, diags := expr.Value(nil)
	if diags.HasErrors() || literal.IsNull() || !literal.IsKnown() {
		return nil
	}
	if literal.Type() != want {
		return hcl.Diagnostics{mistake(expr.Range(), "%s is compared with a %s, and never equals one: write a %s", q.Name, literal.Type().FriendlyName(), want.FriendlyName())}
	}
	if want != cty.String {
		return nil
	}
	normal, err := q.Parse(literal.AsString())
	switch {
	case err != nil:
		return hcl.Diagnostics{mistake(expr.Range(), "%v", err)}
	case normal.IsZero():
		return hcl.Diagnostics{mistake(expr.Range(), "%s is never empty: compare it with null", q.Name)}
	case normal.String() != literal.AsString():
		return hcl.Diagnostics{mistake(expr.Range(), "%s is never spelled %q: write %q", q.Name, literal.AsString(), normal)}
	}
	return nil
}

// answerIn returns the question of an expression that is an answer's bare name.
func answerIn(expr hclsyntax.Expression) *question.Question {
	for {
		inner, wrapped := expr.(*hclsyntax.ParenthesesExpr)
		if !wrapped {
			return question.Named(answer.Name(hcl.ExprAsKeyword(expr)))
		}
		expr = inner.Expression
	}
}
