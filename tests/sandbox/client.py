"""A bare Bot API client, and things to send with it."""

import io

import aiohttp
from PIL import Image


def picture(size=(40, 30)):
    buffer = io.BytesIO()
    Image.new("RGB", size, "green").save(buffer, "JPEG")
    return buffer.getvalue()


def keyboard(*rows):
    return {"inline_keyboard": [list(row) for row in rows]}


def button(text, data="data", **more):
    return {"text": text, "callback_data": data, **more}


class Api:
    """A bare client: calling it gives the whole reply, whatever its status."""

    def __init__(self, tg, http):
        self.http = http
        self.base = f"{tg.url}/bot{tg.token}"

    async def __call__(self, method, **params):
        async with self.http.post(f"{self.base}/{method}", json=params) as response:
            reply = await response.json()
        assert response.status == reply.get("error_code", 200)
        return reply

    async def ok(self, method, **params):
        reply = await self(method, **params)
        assert reply["ok"], reply
        return reply["result"]

    async def refusal(self, method, **params):
        reply = await self(method, **params)
        assert not reply["ok"], reply
        return f"{reply['error_code']} {reply['description']}"

    async def send(self, chat, text="Hello", **params):
        sent = await self.ok("sendMessage", chat_id=chat.id, text=text, **params)
        return chat.find(sent["message_id"])

    async def upload(self, method, field, data, **params):
        form = aiohttp.FormData({name: str(value) for name, value in params.items()})
        form.add_field(field, data, filename="file.bin")
        async with self.http.post(f"{self.base}/{method}", data=form) as response:
            return await response.json()
