"""Terrain as data: its kinds, their rules in words, and the pieces on a table.

Private: may change in any release.
"""
