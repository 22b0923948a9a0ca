"""What the person who runs the bot meets: .env, logs, signals, checks and the HTTP server."""
