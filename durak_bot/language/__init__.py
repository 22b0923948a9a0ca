"""Every text that a player reads, for any front end."""
