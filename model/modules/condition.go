package modules

import (
	"slices"

	"akswiz/model/config"
)

// A condition is a fact that is true, false or unknown. One that is unset is false.

var unknown = config.Fact{Presence: config.Unknown}

func decide(yes, no bool) config.Fact {
	if yes || no {
		return config.BoolOf(yes)
	}
	return unknown
}

func given(f config.Fact) config.Fact { return decide(f.IsSet(), f.IsUnset()) }

func equals(f config.Fact, value string) config.Fact { return decide(f.Is(value), f.IsNot(value)) }

func not(condition config.Fact) config.Fact { return decide(condition.IsFalse(), condition.IsTrue()) }

func both(a, b config.Fact) config.Fact {
	return decide(a.IsTrue() && b.IsTrue(), a.IsFalse() || b.IsFalse())
}

func either(conditions ...config.Fact) config.Fact {
	return decide(
		slices.ContainsFunc(conditions, config.Fact.IsTrue),
		!slices.ContainsFunc(conditions, func(c config.Fact) bool { return !c.IsFalse() }),
	)
}
