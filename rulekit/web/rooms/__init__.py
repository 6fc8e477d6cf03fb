"""Rooms: tables at which each person has a device of their own."""
