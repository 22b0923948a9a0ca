"""Everything that speaks to Telegram: intake, handlers and the sender."""
