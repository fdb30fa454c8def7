"""Turns a question into the versions of a scenario that a study plays."""
