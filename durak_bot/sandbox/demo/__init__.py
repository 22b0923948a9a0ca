"""A page that shows the sandbox's chats as a messenger would."""

from .server import Demo

__all__ = ["Demo"]
