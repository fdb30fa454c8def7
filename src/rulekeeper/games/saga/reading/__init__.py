"""Reads a saga position or scenario, and names every mistake in it.

Private: may change in any release.
"""
