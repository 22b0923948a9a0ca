"""Lobbies, play and clocks: one transaction an action. Nothing here knows Telegram."""
