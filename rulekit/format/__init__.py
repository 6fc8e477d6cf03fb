"""Variant files: from XML to `Variant`, and back."""
