"""The yardstick: a stock python-telegram-bot application that stores nothing.

For each tap it answers and makes four edits side by side. Its argument is a JSON file of the
chat ids at each table.
"""

import asyncio
import itertools
import json
import os
import sys
from pathlib import Path

from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.ext import Application, CallbackQueryHandler

LABELS = [["6♣", "K♣", "9♦", "Q♦"], ["A♠", "6♥"], ["Take", "Pass"], ["Picture", "Menu"]]
TEXT = "Trump ♥ (7♥) · stock 12\nMum 5 → You 6 · Dad 4 · Ira 7\n\n8♠ ← 10♠\n8♦ ← ?\n\n"


def main():
    tables = json.loads(Path(sys.argv[1]).read_text())
    hands, taps = {}, itertools.count(1)

    def hand(table, seat, turn):
        data = f"m:{table}:{seat}"
        keys = [
            [InlineKeyboardButton(label, callback_data=data) for label in row] for row in LABELS
        ]
        keys[0][0] = InlineKeyboardButton(LABELS[0][0], callback_data=data, style="success")
        prompt = "👉 Your move." if seat == turn else "Waiting."
        return {"text": f"{TEXT}{next(taps)} {prompt}", "reply_markup": InlineKeyboardMarkup(keys)}

    async def deal(application):
        for table, chats in enumerate(tables):
            sending = (
                application.bot.send_message(c, **hand(table, s, 0)) for s, c in enumerate(chats)
            )
            hands[table] = await asyncio.gather(*sending)

    async def tapped(update, _context):
        table, mover = map(int, update.callback_query.data.split(":")[1:])
        turn = (mover + 1) % len(hands[table])
        edits = (m.edit_text(**hand(table, seat, turn)) for seat, m in enumerate(hands[table]))
        await asyncio.gather(update.callback_query.answer(), *edits)

    builder = Application.builder().token(os.environ["BOT_TOKEN"]).concurrent_updates(8)
    application = builder.base_url(f"{os.environ['BOT_API_URL']}/bot").post_init(deal).build()
    application.add_handler(CallbackQueryHandler(tapped))
    application.run_polling()


if __name__ == "__main__":
    main()
