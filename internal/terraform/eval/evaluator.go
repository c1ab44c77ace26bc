package eval

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
)

// The limits that keep a configuration from hanging the program or exhausting its memory.
const (
	// maxSteps bounds the work on one root. A step is about one value made or looked at.
	maxSteps = 2_000_000
	// maxSize bounds one value, in items or in 64 bytes of text.
	maxSize = 250_000
	// maxDepth bounds expressions that wait for one another, as a chain of locals does.
	maxDepth = 2_000
	// maxInstances bounds one count or for_each.
	maxInstances = 10_000
	// maxExponent bounds a number, in bits, since spelling 1e999999999 takes hours.
	maxExponent = 1024
)

// outcome is how Terraform would fare with an expression. Only try and can care: everywhere else what
// fails is simply unknown.
type outcome uint8

const (
	succeeds outcome = iota
	mayFail
	fails
)

// Evaluator holds what all the expressions of one root share.
type Evaluator struct {
	// ReadFile serves file() and its family. Paths are relative to the root.
	ReadFile func(path string) ([]byte, error)

	steps, depth int
	at           hcl.Range
	outcome      outcome
}

// Run calls f, which may evaluate expressions, and returns the reason if it had to be stopped.
func (e *Evaluator) Run(f func()) (problems hcl.Diagnostics) {
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case *hcl.Diagnostic:
			problems = hcl.Diagnostics{reason}
		default:
			panic(reason)
		}
	}()
	f()
	return nil
}

// Stop ends Run.
func (e *Evaluator) Stop(at hcl.Range, summary, detail string) {
	panic(&hcl.Diagnostic{Severity: hcl.DiagError, Summary: summary, Detail: detail, Subject: &at})
}

func (e *Evaluator) spend(steps int) {
	if e.steps += steps; e.steps > maxSteps {
		e.Stop(e.at, "The configuration takes too much work to evaluate", fmt.Sprintf("The limit is %d steps for one root.", maxSteps))
	}
}

func (e *Evaluator) allow(size int) {
	if size > maxSize {
		e.Stop(e.at, "The value is too large", fmt.Sprintf("The limit is %d items, or %d MB of text.", maxSize, maxSize*bytesPerUnit/1_000_000))
	}
}

// descend counts a step and a level. What it returns leaves the level.
func (e *Evaluator) descend() func() {
	e.spend(1)
	if e.depth++; e.depth > maxDepth {
		e.Stop(e.at, "Expressions are nested too deeply", fmt.Sprintf("The limit is %d levels, counting those of the locals and variables that they read.", maxDepth))
	}
	return func() { e.depth-- }
}

// attempt evaluates apart from the expression around it.
func (e *Evaluator) attempt(evaluate func() *Value) (*Value, outcome) {
	around := e.outcome
	e.outcome = succeeds
	v := evaluate()
	result := e.outcome
	e.outcome = around
	return v, result
}

// perhaps evaluates what Terraform may never come to, such as a branch of an unknown condition.
func (e *Evaluator) perhaps(evaluate func() *Value) *Value {
	v, result := e.attempt(evaluate)
	e.outcome = max(e.outcome, min(result, mayFail))
	return v
}

// unknown is the result of an operation on what is not known.
func (e *Evaluator) unknown(op string, inputs ...*Value) *Value {
	e.outcome = max(e.outcome, mayFail)
	return Unknown(op, inputs...)
}

// fail is the result of an operation that Terraform refuses.
func (e *Evaluator) fail(op string, inputs ...*Value) *Value {
	e.outcome = fails
	return Unknown(op, inputs...)
}

// undefined is the result of an operation that could not use v: unknown if v is, else a failure.
func (e *Evaluator) undefined(v *Value, op string, inputs ...*Value) *Value {
	if v.kind == unknown {
		return e.unknown(op, inputs...)
	}
	return e.fail(op, inputs...)
}
