"""Whole actions, one transaction each, for any front end. Nothing here knows a message."""
