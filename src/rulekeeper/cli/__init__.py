"""The command line.

Private: may change in any release.
"""
