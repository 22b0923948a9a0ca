"""Actions on people and groups, and their statistics."""
