"""Maps from other tools become scenarios.

Private: may change in any release.
"""
