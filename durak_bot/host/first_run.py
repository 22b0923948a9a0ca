"""Asking for the token on a terminal."""

from getpass import getpass

from durak_bot.config import ENV_FILE, TOKEN_PATTERN, unquote
from durak_bot.envfile import save_setting
from durak_bot.errors import HostError

_STEPS = """\
The bot needs a token, and getting one takes a minute:

  1. In Telegram, open @BotFather and send /newbot.
  2. Choose a name, then a username that ends in "bot".
  3. Copy the token that BotFather sends you.

To try the bot first without a token, press Ctrl-C and run: durak-bot demo
(in a checkout: ./run demo)
"""


def ask_for_token() -> None:
    print(_STEPS)
    while True:
        try:
            token = unquote(getpass("Paste the token (it will not be shown): "))
        except EOFError:
            raise HostError(f"No token was given. Put BOT_TOKEN=<token> in {ENV_FILE}.") from None
        if TOKEN_PATTERN.fullmatch(token):
            break
        print("That is not a token. One is digits, a colon, then about 35 letters and digits.")
    save_setting(ENV_FILE, "BOT_TOKEN", token)
    print(f"Saved in {ENV_FILE.resolve()}")
