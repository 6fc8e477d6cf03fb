"""Each rule of scoring, written once as a pure function of the rule objects."""
