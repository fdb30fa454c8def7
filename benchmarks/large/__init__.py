"""Scenarios that can be made at any size. Each game has `document(times)`; 1 is the usual size."""
