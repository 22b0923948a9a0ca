"""Actions on a group's tournament: entering it, running it, and dealing its rounds."""
