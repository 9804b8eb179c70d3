"""Bots by name, users' own bots and outside engines."""
