"""Many rounds, on many cores or machines."""
