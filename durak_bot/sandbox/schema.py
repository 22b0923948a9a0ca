"""The methods and fields that the sandbox accepts, and the check of a request against them.

Types are written as in the Bot API's specification; `!` marks a required field. Telegram ignores
a field that it does not know. The sandbox refuses it, and also a real field whose effect it does
not simulate, so that no test passes on a misspelt or untried option.
"""

import json
import re
from typing import Any

from .errors import Json, bad_request
from .files import Upload

Fields = dict[str, str]

_CHAT = {"chat_id": "Integer|String!"}
_KEYBOARD = {"reply_markup": "InlineKeyboardMarkup"}
_CAPTION = {"caption": "String", "parse_mode": "String"}
_TEXT = {"text": "String!", "parse_mode": "String", "link_preview_options": "LinkPreviewOptions"}
_ABOVE = {"show_caption_above_media": "Boolean"}
_AS_FILE = {"disable_content_type_detection": "Boolean"}
_LANGUAGE = {"language_code": "String"}
_EDIT = {**_CHAT, "message_id": "Integer!", **_KEYBOARD}
_SEND = {
    **_CHAT,
    **_KEYBOARD,
    "message_thread_id": "Integer",
    "disable_notification": "Boolean",
    "protect_content": "Boolean",
    "reply_parameters": "ReplyParameters",
}

METHODS: dict[str, Fields] = {
    "getMe": {},
    "getUpdates": {
        "offset": "Integer",
        "limit": "Integer",
        "timeout": "Integer",
        "allowed_updates": "Array of String",
    },
    "setWebhook": {
        "url": "String!",
        "max_connections": "Integer",
        "allowed_updates": "Array of String",
        "drop_pending_updates": "Boolean",
        "secret_token": "String",
    },
    "deleteWebhook": {"drop_pending_updates": "Boolean"},
    "getWebhookInfo": {},
    "sendMessage": {**_SEND, **_TEXT},
    "sendPhoto": {**_SEND, **_CAPTION, **_ABOVE, "photo": "InputFile|String!"},
    "sendDocument": {**_SEND, **_CAPTION, **_AS_FILE, "document": "InputFile|String!"},
    "editMessageText": {
        "chat_id": "Integer|String",
        "message_id": "Integer",
        "inline_message_id": "String",
        **_KEYBOARD,
        **_TEXT,
    },
    "answerInlineQuery": {
        "inline_query_id": "String!",
        "results": "Array of InlineQueryResult!",
        "cache_time": "Integer",
        "is_personal": "Boolean",
    },
    "editMessageCaption": {**_EDIT, **_CAPTION, **_ABOVE},
    "editMessageMedia": {**_EDIT, "media": "InputMedia!"},
    "editMessageReplyMarkup": _EDIT,
    "deleteMessage": {**_CHAT, "message_id": "Integer!"},
    "deleteMessages": {**_CHAT, "message_ids": "Array of Integer!"},
    "answerCallbackQuery": {
        "callback_query_id": "String!",
        "text": "String",
        "show_alert": "Boolean",
        "url": "String",
        "cache_time": "Integer",
    },
    "getChatAdministrators": {**_CHAT, "return_bots": "Boolean"},
    "getChatMember": {**_CHAT, "user_id": "Integer!"},
    "setMyCommands": {"commands": "Array of BotCommand!", "scope": "BotCommandScope", **_LANGUAGE},
    "deleteMyCommands": {"scope": "BotCommandScope", **_LANGUAGE},
    "getMyCommands": {"scope": "BotCommandScope", **_LANGUAGE},
    "setChatMenuButton": {"menu_button": "MenuButton"},
    "getChatMenuButton": {},
    "setMyDescription": {"description": "String", **_LANGUAGE},
    "setMyShortDescription": {"short_description": "String", **_LANGUAGE},
}

_TAGGED = {"type": "String!"}

OBJECTS: dict[str, Fields] = {
    "InlineKeyboardMarkup": {"inline_keyboard": "Array of Array of InlineKeyboardButton!"},
    "InlineKeyboardButton": {
        "text": "String!",
        "style": "String",
        "url": "String",
        "callback_data": "String",
        "web_app": "WebAppInfo",
        "switch_inline_query_chosen_chat": "SwitchInlineQueryChosenChat",
    },
    "SwitchInlineQueryChosenChat": {"allow_user_chats": "Boolean", "allow_group_chats": "Boolean"},
    "InlineQueryResultArticle": {
        **_TAGGED,
        **_KEYBOARD,
        "id": "String!",
        "title": "String!",
        "description": "String",
        "input_message_content": "InputMessageContent!",
    },
    "InputTextMessageContent": {
        "message_text": "String!",
        "parse_mode": "String",
        "link_preview_options": "LinkPreviewOptions",
    },
    "WebAppInfo": {"url": "String!"},
    "LinkPreviewOptions": {
        "is_disabled": "Boolean",
        "url": "String",
        "prefer_small_media": "Boolean",
        "prefer_large_media": "Boolean",
        "show_above_text": "Boolean",
    },
    "ReplyParameters": {"message_id": "Integer!", "allow_sending_without_reply": "Boolean"},
    "InputMediaPhoto": {**_TAGGED, "media": "String!", **_CAPTION, **_ABOVE},
    "InputMediaDocument": {**_TAGGED, "media": "String!", **_CAPTION, **_AS_FILE},
    "MenuButtonCommands": _TAGGED,
    "MenuButtonWebApp": {**_TAGGED, "text": "String!", "web_app": "WebAppInfo!"},
    "MenuButtonDefault": _TAGGED,
    "BotCommand": {"command": "String!", "description": "String!"},
    "BotCommandScopeDefault": _TAGGED,
    "BotCommandScopeAllPrivateChats": _TAGGED,
    "BotCommandScopeAllGroupChats": _TAGGED,
    "BotCommandScopeAllChatAdministrators": _TAGGED,
    "BotCommandScopeChat": {**_TAGGED, **_CHAT},
    "BotCommandScopeChatAdministrators": {**_TAGGED, **_CHAT},
    "BotCommandScopeChatMember": {**_TAGGED, **_CHAT, "user_id": "Integer!"},
}

# Types whose `type` field says which object they are.
UNIONS: dict[str, dict[str, str]] = {
    "InputMedia": {"photo": "InputMediaPhoto", "document": "InputMediaDocument"},
    "InlineQueryResult": {"article": "InlineQueryResultArticle"},
    "MenuButton": {
        "commands": "MenuButtonCommands",
        "web_app": "MenuButtonWebApp",
        "default": "MenuButtonDefault",
    },
    "BotCommandScope": {
        "default": "BotCommandScopeDefault",
        "all_private_chats": "BotCommandScopeAllPrivateChats",
        "all_group_chats": "BotCommandScopeAllGroupChats",
        "all_chat_administrators": "BotCommandScopeAllChatAdministrators",
        "chat": "BotCommandScopeChat",
        "chat_administrators": "BotCommandScopeChatAdministrators",
        "chat_member": "BotCommandScopeChatMember",
    },
}

_INTEGER = re.compile(r"-?[0-9]{1,19}")
_SURROGATE = re.compile("[\ud800-\udfff]")
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}


def decode(method: str, raw: Json) -> Json:
    """A request's parameters with their real types. Forms carry everything as strings."""
    fields = METHODS[method]
    params = {
        name: _from_form(name, value, fields[name].rstrip("!")) if name in fields else value
        for name, value in raw.items()
        if value is not None
    }
    media = params.get("media")
    attached = media.get("media") if isinstance(media, dict) else None
    if isinstance(attached, str) and isinstance(
        params.get(part := attached.removeprefix("attach://")), Upload
    ):
        fields = {**fields, part: "InputFile"}
    _check_fields(method, params, fields)
    return params


def _from_form(name: str, value: Any, kind: str) -> Any:
    if kind == "String" and type(value) is int:
        return str(value)
    if not isinstance(value, str) or kind in ("String", "InputFile|String"):
        return value
    if kind.startswith("Integer"):
        return int(value) if _INTEGER.fullmatch(value) else value
    if kind == "Boolean":
        return _BOOLEANS.get(value.lower(), value)
    try:
        return json.loads(value)
    except (ValueError, RecursionError):
        raise bad_request(f"can't parse {name} JSON object") from None


def _check_fields(owner: str, given: Json, fields: Fields) -> None:
    for name, value in given.items():
        if name not in fields:
            raise bad_request(f'field "{name}" of {owner} is unknown or not simulated')
        _check(name, value, fields[name].rstrip("!"))
    for name, kind in fields.items():
        if name not in given and kind.endswith("!"):
            raise bad_request(f'field "{name}" of {owner} is required')


def _check(name: str, value: Any, kind: str) -> None:
    if isinstance(value, str) and kind.endswith("String") and not kind.startswith("Array"):
        if _SURROGATE.search(value):
            raise bad_request("strings must be encoded in UTF-8")
    elif isinstance(value, list) and kind.startswith("Array of "):
        for item in value:
            _check(name, item, kind.removeprefix("Array of "))
    elif isinstance(value, dict) and kind in OBJECTS:
        _check_fields(kind, value, OBJECTS[kind])
    elif isinstance(value, dict) and kind == "InputMessageContent":  # a union without a tag
        _check(name, value, "InputTextMessageContent")
    elif isinstance(value, dict) and kind in UNIONS:
        variant = UNIONS[kind].get(str(value.get("type")))
        if variant is None:
            raise bad_request(f"can't parse {kind}: unsupported type")
        _check_fields(variant, value, OBJECTS[variant])
    elif not (
        (type(value) is int and kind.startswith("Integer"))
        or (type(value) is bool and kind == "Boolean")
        or (isinstance(value, Upload) and kind.startswith("InputFile"))
    ):
        raise bad_request(f'field "{name}" must be of type {kind}')
