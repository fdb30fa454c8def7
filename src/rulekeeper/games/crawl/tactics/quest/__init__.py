"""What the party does between fights."""
