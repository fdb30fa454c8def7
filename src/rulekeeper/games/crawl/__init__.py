"""The crawl: heroes explore a dungeon of squares against a game master.

Private: may change in any release.
"""
