"""Pictures of the table and its terrain.

Private: may change in any release.
"""
