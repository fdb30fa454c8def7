"""From what people write to a world: positions, scenarios, parties and content.

Private: may change in any release.
"""
