"""Run the bot from a checkout. The same program as the installed `durak-bot`."""

import sys

from durak_bot.cli import main

if __name__ == "__main__":
    sys.exit(main())
