"""Reading the files that people write, and naming their mistakes.

Private: may change in any release.
"""
