"""Adds games up into answers, and says how sure those are."""
