"""The methods that send, edit and delete messages, and answer taps."""

from dataclasses import replace

from . import links
from .chats import Chat
from .errors import Json, bad_request
from .files import File, FileKind
from .groups import Group
from .inline import InlineResult
from .keyboards import Keyboard, parse_keyboard
from .markup import parse, utf16_length
from .messages import Content, Message
from .taps import Answer
from .world import World

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_ANSWER = 200
MAX_DELETED_AT_ONCE = 100
DELETE_SECONDS = 48 * 3600


class Messaging:
    def __init__(self, world: World) -> None:
        self._world = world

    def send_message(self, params: Json) -> Json:
        chat = self._world.chat(params["chat_id"])
        chat.check_access("send")
        return self._send(chat, params, self._content(params, self._keyboard(params)))

    def send_photo(self, params: Json) -> Json:
        return self._send_file("photo", params)

    def send_document(self, params: Json) -> Json:
        return self._send_file("document", params)

    def answer_inline_query(self, params: Json) -> bool:
        results = []
        for result in params["results"]:
            shown = result["input_message_content"]
            content = self._inline_content(shown | {"text": shown["message_text"]}, result)
            results.append(InlineResult(result["title"], result.get("description", ""), content))
        self._world.inline.answer(params["inline_query_id"], results)
        return True

    def edit_message_text(self, params: Json) -> Json | bool:
        if inline_id := params.get("inline_message_id"):
            self._edit(self._world.inline.message(inline_id), self._inline_content(params, params))
            return True
        if not {"chat_id", "message_id"} <= params.keys():
            raise bad_request("message identifier is not specified")
        message = self._editable(params)
        if message.content.file:
            raise bad_request("there is no text in the message to edit")
        return self._edit(message, self._content(params, self._keyboard(params)))

    def edit_message_caption(self, params: Json) -> Json:
        message = self._editable(params)
        file = message.content.file
        if file is None:
            raise bad_request("there is no caption in the message to edit")
        return self._edit(message, self._content(params, self._keyboard(params), file))

    def edit_message_media(self, params: Json) -> Json:
        media = params["media"]
        message = self._editable(params, media["type"])
        source = media["media"]
        if source.startswith("attach://"):
            source = params.get(source.removeprefix("attach://"), source)
        file = self._world.files.resolve(media["type"], source)
        return self._edit(message, self._content(media, self._keyboard(params), file))

    def edit_message_reply_markup(self, params: Json) -> Json:
        message = self._editable(params)
        return self._edit(message, replace(message.content, keyboard=self._keyboard(params)))

    def delete_message(self, params: Json) -> bool:
        return self._delete(params["chat_id"], [params["message_id"]], must_exist=True)

    def delete_messages(self, params: Json) -> bool:
        if not 1 <= len(params["message_ids"]) <= MAX_DELETED_AT_ONCE:
            raise bad_request(f"give 1 to {MAX_DELETED_AT_ONCE} message identifiers")
        return self._delete(params["chat_id"], params["message_ids"], must_exist=False)

    def answer_callback_query(self, params: Json) -> bool:
        answer = Answer(
            params.get("text", ""), params.get("url") or None, params.get("show_alert", False)
        )
        if utf16_length(answer.text) > MAX_ANSWER:
            raise bad_request("MESSAGE_TOO_LONG")
        if answer.url and not self._starts_bot(answer.url):
            raise bad_request("URL_INVALID")
        self._world.taps.answer(params["callback_query_id"], answer)
        return True

    def get_chat_administrators(self, params: Json) -> list[Json]:
        chat = self._world.chat(params["chat_id"])
        chat.check_access("read")
        if not isinstance(chat, Group):
            raise bad_request("there are no administrators in the private chat")
        chat.check_not_upgraded()
        return chat.administrators()

    def get_chat_member(self, params: Json) -> Json:
        chat = self._world.chat(params["chat_id"])
        chat.check_access("read")
        if isinstance(chat, Group):
            chat.check_not_upgraded()
        return chat.chat_member(params["user_id"])

    def _starts_bot(self, url: str) -> bool:
        try:
            link = links.deep_link(url, self._world.bot_username)
        except ValueError:
            return False
        return link is not None and link.action == "start"

    def _keyboard(self, params: Json) -> Keyboard:
        keyboard = parse_keyboard(params.get("reply_markup"), self._world.bot_username)
        is_in_group = isinstance(self._world.chat(params["chat_id"]), Group)
        if is_in_group and any(button.web_app for row in keyboard for button in row):
            raise bad_request("BUTTON_TYPE_INVALID")
        return keyboard

    def _inline_content(self, fields: Json, with_keyboard: Json) -> Content:
        keyboard = parse_keyboard(with_keyboard.get("reply_markup"), self._world.bot_username)
        if any(button.web_app for row in keyboard for button in row):
            raise bad_request("BUTTON_TYPE_INVALID")
        return self._content(fields, keyboard)

    def _content(self, fields: Json, keyboard: Keyboard, file: File | None = None) -> Content:
        source = fields.get("caption", "") if file else fields["text"]
        text, entities = parse(source, fields.get("parse_mode"))
        if not file and not text:
            raise bad_request("message text is empty")
        if utf16_length(text) > (MAX_CAPTION if file else MAX_TEXT):
            raise bad_request("message caption is too long" if file else "message is too long")
        for entity in entities:
            if entity.url and not links.is_valid(entity.url, self._world.bot_username):
                raise bad_request(f"can't parse entities: Wrong URL {entity.url!r}")
        return Content(text, entities, keyboard, file, source)

    def _send_file(self, kind: FileKind, params: Json) -> Json:
        chat = self._world.chat(params["chat_id"])
        chat.check_access("send", kind)
        file = self._world.files.resolve(kind, params[kind])
        return self._send(chat, params, self._content(params, self._keyboard(params), file))

    def _send(self, chat: Chat, params: Json, content: Content) -> Json:
        reply_to = None
        if reply := params.get("reply_parameters"):
            reply_to = chat.find(reply["message_id"])
            if reply_to is None and not reply.get("allow_sending_without_reply"):
                raise bad_request("message to be replied not found")
        topic = params.get("message_thread_id") or (reply_to.topic if reply_to else None)
        if topic:
            chat.check_topic(topic)
        self._world.flood.spend_in_chat(chat.id)
        silent = params.get("disable_notification", False)
        return chat.post(None, content, topic=topic, reply_to=reply_to, silent=silent).to_json()

    def _editable(self, params: Json, file_kind: str | None = None) -> Message:
        chat = self._world.chat(params["chat_id"])
        chat.check_access("edit", file_kind)
        message = chat.find(params["message_id"])
        if message is None:
            raise bad_request("message to edit not found")
        if not message.from_bot:
            raise bad_request("message can't be edited")
        return message

    def _edit(self, message: Message, content: Content) -> Json:
        # An edit that changes nothing still costs its place in the budget.
        self._world.flood.spend_in_chat(message.chat.id)
        if content == message.content:
            raise bad_request(
                "message is not modified: specified new message content and reply markup are "
                "exactly the same as a current content and reply markup of the message"
            )
        message.chat.revise(message, content)
        return message.to_json()

    def _delete(self, chat_id: int | str, message_ids: list[int], *, must_exist: bool) -> bool:
        chat = self._world.chat(chat_id)
        chat.check_access("read")
        messages = [message for message in map(chat.find, message_ids) if message]
        if must_exist and not messages:
            raise bad_request("message to delete not found")
        for message in messages:
            too_old = self._world.clock.now() - message.sent_at > DELETE_SECONDS
            if too_old or (isinstance(chat, Group) and not message.from_bot):
                raise bad_request("message can't be deleted")
        self._world.flood.spend_overall()
        for message in messages:
            chat.erase(message)
        return True
