"""The skirmish: two warbands on an open table, measured in inches.

Private: may change in any release.
"""
