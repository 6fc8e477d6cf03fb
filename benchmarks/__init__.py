"""Speed, measured as a ratio to other libraries that do the same work in the same run."""
