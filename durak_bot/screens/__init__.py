"""Drawing that belongs to no front end. The messages themselves are in `chat.screens`."""
