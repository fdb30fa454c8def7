"""From what people write to a world: positions, scenarios, models and terrain.

Private: may change in any release.
"""
