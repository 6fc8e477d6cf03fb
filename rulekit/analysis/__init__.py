"""Exact edges, strategies and equities, from tables built from the rules."""
