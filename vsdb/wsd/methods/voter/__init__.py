"""The method `voter`: the heuristics of Nica et al."""
