"""Steps, dice, odds, rules and records. Knows no game.

Private: may change in any release.
"""
