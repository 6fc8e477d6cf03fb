"""The one engine that plays every variant."""
