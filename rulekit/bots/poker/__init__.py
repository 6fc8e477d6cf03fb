"""How `strong` plays for a pot: it reads the opponents, samples deals, and weighs the result against the odds."""
