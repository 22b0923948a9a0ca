"""Names that a release has offered, and that programs may rely on."""

from pkgutil import resolve_name

import pytest

RELEASED = {
    "app": "Bot Bot.run Bot.duty FINISH_SECONDS open_bot",
    "cli": "DEMO_PORT main",
    "config": "ENV_FILE TELEGRAM_API_URL TOKEN_PATTERN Settings Settings.for_sandbox "
    "demo_computer_delay load_settings unquote",
    "errors": "HostError",
    "replay": "MAX_FAULTS MAX_MEBIBYTES MAX_NESTING replay_file",
    "service.timing": "Timing Timing.limits",
    "computer": "LEVELS Level Thinker choose_move",
    "rules": "HAND_SIZE MIN_PLAYERS PASS RULE_CHOICES TAKE TAKES_FOR_A_DRAW BadRecord Card Game "
    "IllegalMove Misdeal Move MoveKind Pair Reason Record Rules Suit View apply deal format_cards "
    "from_snapshot full_deck legal_moves parse_card parse_cards parse_move to_snapshot view "
    "why_illegal",
    "sandbox": "NO_REPLY Answer Button Call Chat Content Fault File Group Limits Message "
    "PrivateChat Rule Sandbox Tap User ",
    "sandbox.demo": "Demo",
    "screens.picture": "Labels Scene draw",
    "store": "Connection Database StoreUnavailable",
}


@pytest.mark.parametrize("module", RELEASED)
def test_released_names_are_still_there(module):
    for name in RELEASED[module].split():
        assert resolve_name(f"durak_bot.{module}:{name}") is not None
