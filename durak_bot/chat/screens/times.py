"""Moments, which clients show in the reader's own zone."""

import time
from typing import Literal

from durak_bot.language.words import Markup

# Telegram's format, and the text for a client that cannot show it.
_FORMS = {
    "second": ("T", "%H:%M:%S UTC"),
    "minute": ("t", "%H:%M UTC"),
    "day": ("wt", "%d.%m %H:%M UTC"),
}


def moment(wall_time: float, form: Literal["second", "minute", "day"]) -> Markup:
    code, fallback = _FORMS[form]
    utc = time.strftime(fallback, time.gmtime(wall_time))
    return Markup(f'<tg-time unix="{int(wall_time)}" format="{code}">{utc}</tg-time>')
