"""From the store to the chats, within Telegram's limits."""
