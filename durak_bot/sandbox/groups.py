"""Groups, supergroups and forums, and what their admins can do to a bot."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from .chats import Action, Chat
from .errors import Json, bad_request, forbidden
from .markup import parse
from .messages import Content, Message

if TYPE_CHECKING:
    from .users import User
    from .world import World

SUPERGROUP_BASE = -1_000_000_000_000
ANONYMOUS_ADMIN_ID = 1087968824
CHANNEL_ID = 136817688
LINKED_CHANNEL_ID = 777000

_MEMBER_RIGHTS = (
    "can_send_messages can_send_audios can_send_documents can_send_photos can_send_videos "
    "can_send_video_notes can_send_voice_notes can_send_polls can_send_other_messages "
    "can_add_web_page_previews can_react_to_messages can_edit_tag can_change_info "
    "can_invite_users can_pin_messages can_manage_topics"
)
_ADMIN_RIGHTS = (
    "can_manage_chat can_delete_messages can_manage_video_chats can_restrict_members "
    "can_promote_members can_change_info can_invite_users can_post_stories can_edit_stories "
    "can_delete_stories"
)
_ADMINISTRATOR: Json = {
    "status": "administrator",
    "is_anonymous": False,
    "can_be_edited": False,
    **dict.fromkeys(_ADMIN_RIGHTS.split(), True),
}


class Group(Chat):
    def __init__(
        self,
        world: World,
        title: str,
        members: Iterable[User],
        admins: Iterable[User] | None,
        *,
        forum: bool,
        supergroup: bool,
        privacy: bool,
    ) -> None:
        self.members = list(members)
        self.admins = self.members[:1] if admins is None else list(admins)
        self.members += [admin for admin in self.admins if admin not in self.members]
        if not self.members:
            raise ValueError("a group needs at least one member")
        self.supergroup = supergroup or forum
        super().__init__(world, (SUPERGROUP_BASE if self.supergroup else 0) - next(world.peer_ids))
        self.title = title
        self.forum = forum
        self.privacy = privacy
        self.successor: Group | None = None
        self.deleted = False
        self._founder = (self.admins or self.members)[0]
        self._bot: Literal["unknown", "member", "left", "kicked"] = "unknown"
        self._bot_is_admin = False
        self._banned: set[User] = set()
        self._muted = False
        self._photos_forbidden = False
        self._topic_is_open: dict[int, bool] = {}
        if self.supergroup:
            self._message_ids = itertools.count(1)
        for member in self.members:
            member.in_groups = True

    def __repr__(self) -> str:
        return f"<Group {self.title}>"

    @property
    def kind(self) -> str:
        return "supergroup" if self.supergroup else "group"

    @property
    def has_bot(self) -> bool:
        return self._bot == "member" and not self.deleted

    def add_bot(self, by: User | None = None) -> None:
        if self.has_bot:
            raise ValueError(f"the bot is already in {self!r}")
        old = self._membership()
        self._bot = "member"
        self._tell_change(by, old)
        self._service(by, {"new_chat_members": [self.world.bot]})

    def remove_bot(self, by: User | None = None, *, ban: bool = True) -> None:
        """Calls then fail as "kicked", or without `ban` as "not a member"."""
        old = self._membership()
        self._service(by, {"left_chat_member": self.world.bot})
        self._bot, self._bot_is_admin = "kicked" if ban else "left", False
        self._tell_change(by, old)

    def promote_bot(self, by: User | None = None) -> None:
        """Make the bot an admin, which lifts its restrictions."""
        if not self.has_bot:
            raise ValueError(f"the bot is not in {self!r}")
        old = self._membership()
        self._bot_is_admin, self._muted, self._photos_forbidden = True, False, False
        self._tell_change(by, old)

    def demote_bot(self, by: User | None = None) -> None:
        old = self._membership()
        self._bot_is_admin = False
        self._tell_change(by, old)

    def mute_bot(self, by: User | None = None) -> None:
        self._restrict(by, muted=True, photos_forbidden=self._photos_forbidden)

    def unmute_bot(self, by: User | None = None) -> None:
        self._restrict(by, muted=False, photos_forbidden=self._photos_forbidden)

    def forbid_photos(self, by: User | None = None) -> None:
        self._restrict(by, muted=self._muted, photos_forbidden=True)

    def allow_photos(self, by: User | None = None) -> None:
        self._restrict(by, muted=self._muted, photos_forbidden=False)

    def add_member(self, user: User) -> None:
        if user in self._banned:
            raise ValueError(f"{user!r} is banned from {self!r}")
        if user not in self.members:
            old = self.standing(user)
            self.members.append(user)
            user.in_groups = True
            self._service(user, {"new_chat_members": [user.to_json()]})
            self._tell_member_change(user, user, old)

    def remove_member(
        self, user: User, by: User | None = None, *, ban: bool = False, silent: bool = False
    ) -> None:
        """With `silent` there is no service message, as in a large group."""
        old = self.standing(user)
        self.members.remove(user)
        if user in self.admins:
            self.admins.remove(user)
        if ban:
            self._banned.add(user)
        if not silent:
            self._service(by, {"left_chat_member": user.to_json()})
        self._tell_member_change(user, by, old)

    def unban(self, user: User, by: User | None = None) -> None:
        if user in self._banned:
            old = self.standing(user)
            self._banned.remove(user)
            self._tell_member_change(user, by, old)

    def rename(self, title: str, by: User | None = None) -> None:
        self.title = title
        self._service(by, {"new_chat_title": title})

    def delete(self) -> None:
        """The bot is not told."""
        self.deleted = True
        for message in self.messages:
            self.erase(message)

    def upgrade(self, order: Literal["old_first", "new_first", "silent"] = "old_first") -> Group:
        """Become a supergroup. That is a new chat, which is returned."""
        if self.supergroup or self.successor:
            raise ValueError(f"{self!r} is already a supergroup")
        new = self.successor = Group(
            self.world,
            self.title,
            self.members,
            self.admins,
            forum=False,
            supergroup=True,
            privacy=self.privacy,
        )
        new._bot, new._muted = self._bot, self._muted
        new._photos_forbidden = self._photos_forbidden
        new._bot_is_admin, new._banned = self._bot_is_admin, set(self._banned)
        farewell = self.post(self._founder, Content(), service={"migrate_to_chat_id": new.id})
        welcome = new.post(
            self._founder,
            Content(),
            service={"migrate_from_chat_id": self.id},
            disguise=new.anonymous_disguise(),
        )
        told = {"old_first": [farewell, welcome], "new_first": [welcome, farewell], "silent": []}
        for message in told[order]:
            message.chat.tell_bot(message)
        return new

    def create_topic(self, name: str, by: User | None = None) -> int:
        if not self.forum:
            raise ValueError(f"{self!r} is not a forum")
        topic = self._service(by, {"forum_topic_created": {"name": name, "icon_color": 7322096}}).id
        self._topic_is_open[topic] = True
        return topic

    def close_topic(self, topic: int, by: User | None = None) -> None:
        self._set_topic(topic, by, is_open=False)

    def reopen_topic(self, topic: int, by: User | None = None) -> None:
        self._set_topic(topic, by, is_open=True)

    def delete_topic(self, topic: int) -> None:
        """The bot is not told."""
        del self._topic_is_open[topic]
        for message in self.messages:
            if message.topic == topic:
                self.erase(message)

    def has_topic(self, topic: int) -> bool:
        return topic in self._topic_is_open

    def channel_post(self, text: str, *, title: str = "News", linked: bool = False) -> Message:
        """A post in a channel's name, or with `linked` one forwarded from the group's channel."""
        channel = {"id": SUPERGROUP_BASE - next(self.world.peer_ids), "type": "channel"}
        disguise: Json = {
            "from": {"id": CHANNEL_ID, "is_bot": True, "first_name": "Channel"},
            "sender_chat": {**channel, "title": title},
        }
        if linked:
            disguise["from"] = {"id": LINKED_CHANNEL_ID, "is_bot": False, "first_name": "Telegram"}
            disguise["is_automatic_forward"] = True
        message = self.post(self._founder, Content(*parse(text)), disguise=disguise)
        self.tell_bot(message)
        return message

    def anonymous_disguise(self) -> Json:
        placeholder = {"id": ANONYMOUS_ADMIN_ID, "is_bot": True, "first_name": "Group"}
        return {"from": placeholder, "sender_chat": self.to_json()}

    def administrators(self) -> list[Json]:
        people = [self.chat_member(admin.id) for admin in self.admins]
        return [*people, self.chat_member(self.world.bot["id"])] if self._bot_is_admin else people

    def standing(self, user: User) -> Json:
        if user in self._banned:
            return {"status": "kicked", "until_date": 0}
        if user in self.admins[:1]:
            return {"status": "creator", "is_anonymous": False}
        if user in self.admins:
            return _ADMINISTRATOR
        return {"status": "member" if user in self.members else "left"}

    def chat_member(self, user_id: int) -> Json:
        if user_id == self.world.bot["id"]:
            return {"user": self.world.bot, **self._membership()}
        if user := self.world.users.get(user_id):
            return {"user": user.to_json(), **self.standing(user)}
        raise bad_request("member not found")

    def to_json(self) -> Json:
        chat: Json = {"id": self.id, "type": self.kind, "title": self.title}
        if self.forum:
            chat["is_forum"] = True
        return chat

    def check_access(self, action: Action, file_kind: str | None = None) -> None:
        if self._bot == "unknown":
            raise bad_request("chat not found")
        if self.deleted:
            raise forbidden("the group chat was deleted")
        if action == "send":
            self.check_not_upgraded()
        if self._bot == "kicked":
            raise forbidden(f"bot was kicked from the {self.kind} chat")
        if self._bot == "left":
            raise forbidden(f"bot is not a member of the {self.kind} chat")
        if self._muted and action == "edit":
            raise bad_request("have no write access to the chat")
        if (self._muted and action == "send") or (self._photos_forbidden and file_kind == "photo"):
            what = f"{file_kind}s" if file_kind else "text messages"
            raise bad_request(f"not enough rights to send {what} to the chat")

    def check_not_upgraded(self) -> None:
        if self.successor:
            raise bad_request(
                "group chat was upgraded to a supergroup chat", migrate_to_chat_id=self.successor.id
            )

    def check_topic(self, topic: int) -> None:
        if not self.has_topic(topic):
            raise bad_request("message thread not found")
        if not self._topic_is_open[topic]:
            raise bad_request("TOPIC_CLOSED")

    def thread_of(self, message: Message) -> int | None:
        return (message.thread or message.id) if self.supergroup else None

    def reaches_bot(self, message: Message) -> bool:
        if not self.has_bot:
            return False
        if message.service or self._bot_is_admin or not self.privacy:
            return True
        first_word = "".join(message.text.lower().split()[:1])
        return first_word.startswith("/") and first_word.endswith(
            f"@{self.world.bot_username.lower()}"
        )

    def _service(self, by: User | None, fields: Json, topic: int | None = None) -> Message:
        message = self.post(by or self._founder, Content(), service=fields, topic=topic)
        self.tell_bot(message)
        return message

    def _set_topic(self, topic: int, by: User | None, *, is_open: bool) -> None:
        if not self.has_topic(topic):
            raise ValueError(f"{self!r} has no topic {topic}")
        self._topic_is_open[topic] = is_open
        self._service(by, {"forum_topic_reopened" if is_open else "forum_topic_closed": {}}, topic)

    def _restrict(self, by: User | None, *, muted: bool, photos_forbidden: bool) -> None:
        old = self._membership()
        self._muted, self._photos_forbidden = muted, photos_forbidden
        if muted or photos_forbidden:
            self._bot_is_admin = False
        self._tell_change(by, old)

    def _tell_member_change(self, user: User, by: User | None, old: Json) -> None:
        if self.has_bot and self._bot_is_admin:
            self.tell_membership(by or self._founder, old, self.standing(user), member=user)

    def _tell_change(self, by: User | None, old: Json) -> None:
        if (new := self._membership()) != old:
            self.tell_membership(by or self._founder, old, new)

    def _membership(self) -> Json:
        if self._bot == "kicked":
            return {"status": "kicked", "until_date": 0}
        if self._bot != "member":
            return {"status": "left"}
        if self._bot_is_admin:
            return _ADMINISTRATOR
        if not self._muted and not self._photos_forbidden:
            return {"status": "member"}
        rights = dict.fromkeys(_MEMBER_RIGHTS.split(), not self._muted) | {"can_send_photos": False}
        return {"status": "restricted", "is_member": True, "until_date": 0, **rights}
