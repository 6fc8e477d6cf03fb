"""How variants, views and results look in a notebook."""
