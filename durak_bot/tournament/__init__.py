"""A tournament, from its sign-up to its standings. Pure and in play time, like a table."""
