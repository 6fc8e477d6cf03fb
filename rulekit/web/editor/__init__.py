"""The variant editor: a form made from the schema, and the routes behind it."""
