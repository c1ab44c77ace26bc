package change

import "akswiz/model/config"

// Verdict answers a question that the configuration may leave open.
type Verdict uint8

// The verdicts, in order of gravity, so that min is "and" and max is "or".
const (
	No Verdict = iota
	Maybe
	Yes
)

func (v Verdict) String() string { return [...]string{"no", "unknown", "yes"}[v] }

// whether is Yes for true and No for false.
func whether(holds bool) Verdict {
	if holds {
		return Yes
	}
	return No
}

// is says whether a fact has one of these values.
func is(f config.Fact, values ...string) Verdict {
	if !f.IsKnown() {
		return Maybe
	}
	return whether(f.Is(values...))
}

// given says whether a fact is there at all.
func given(f config.Fact) Verdict {
	if f.Presence == config.Unknown {
		return Maybe
	}
	return whether(f.IsSet())
}

func (v Verdict) not() Verdict { return Yes - v }
