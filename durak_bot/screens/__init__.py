"""What both front ends tell and draw. The messages themselves are in `chat.screens`."""
