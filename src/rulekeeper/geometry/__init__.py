"""Squares, solids and the plane. Knows no rule.

Private: may change in any release.
"""
