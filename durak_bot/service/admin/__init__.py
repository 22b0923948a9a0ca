"""What the bot's owner decides and sees."""
