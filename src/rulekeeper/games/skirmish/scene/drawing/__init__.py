"""Pictures of the table and its terrain."""
