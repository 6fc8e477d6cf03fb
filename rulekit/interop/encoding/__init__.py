"""Actions and views as numbers, for the learning environments and OpenSpiel."""
