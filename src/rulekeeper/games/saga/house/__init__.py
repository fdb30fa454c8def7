"""Saga's house rules, one module each.

Private: may change in any release.
"""
