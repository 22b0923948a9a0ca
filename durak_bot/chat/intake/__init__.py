"""From Telegram to the handlers. An update is on disk before Telegram is told that it came."""
