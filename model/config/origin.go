package config

import (
	"github.com/hashicorp/hcl/v2"

	"akswiz/model/answer"
)

// Origin says where a fact comes from: answers, or an expression in a file.
type Origin struct {
	// Answers are all the answers that decide the fact, even that it is unset. The first is the main one.
	Answers []answer.Name
	// Comment is written above a generated line whose reason does not show.
	Comment string

	// Range covers the argument, or the header of the block.
	Range hcl.Range
	// Input is the name that the user wrote, where that is a module's and not the provider's.
	Input Path
	// Expression is nil unless the fact was read from one.
	Expression Expression
}

func (o *Origin) uncommented() *Origin {
	if o == nil || o.Comment == "" {
		return o
	}
	bare := *o
	bare.Comment = ""
	return &bare
}

// Expression tells, on demand, how a value in a file came about.
type Expression interface {
	// Trace leads from the argument to the value's source: a local, a module input, a tfvars line.
	Trace() []Step
	// Digest is the same for two expressions exactly when they, and all that they read, are the same.
	// It stands in for a value that is unknown. A managed resource counts by its address alone: whether
	// its attributes change depends on what becomes of it, so see Reads.
	Digest() string
	// Reads lists the blocks (see Resource.Block) of the resources that the value is made from.
	Reads() []Address
}

// Step is one stop on the way to a value's source.
type Step struct {
	// Label names it: "var.outbound_type", "local.network.plugin", "--var".
	Label string
	// Range covers the expression there. It is empty for a flag or an environment variable.
	Range hcl.Range
}
