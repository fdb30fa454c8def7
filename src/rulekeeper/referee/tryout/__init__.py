"""Trying out an own rule on a few figures, beside the builder."""
