"""A local Bot API server for tests, benchmarks and the demo. See docs/sandbox.md."""

from .calls import NO_REPLY, Call
from .chats import Chat, PrivateChat
from .faults import Fault, Rule
from .files import File
from .groups import Group
from .keyboards import Button
from .limits import Limits
from .messages import Content, Message
from .sandbox import Sandbox
from .taps import Answer, Tap
from .users import User

__all__ = [
    "NO_REPLY",
    "Answer",
    "Button",
    "Call",
    "Chat",
    "Content",
    "Fault",
    "File",
    "Group",
    "Limits",
    "Message",
    "PrivateChat",
    "Rule",
    "Sandbox",
    "Tap",
    "User",
]
