"""Many bot games.

Private: may change in any release.
"""
