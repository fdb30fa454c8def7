"""Plays one game, and notes what a study wants to know of it."""
