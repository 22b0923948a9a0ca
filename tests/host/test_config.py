import codecs
import os
import re

import pytest

from durak_bot.config import Settings, demo_computer_delay, load_settings
from durak_bot.envfile import save_setting
from durak_bot.errors import HostError
from durak_bot.host.logs import redact
from tests.commands import ROOT

TOKEN = "123456789:AAE-made_up_for_these_tests_0123456"
PLAIN = f"# Бот\nBOT_TOKEN={TOKEN}\nTURN_SECONDS=7.5\n"
SAVED_AS = {
    "plain": PLAIN.encode(),
    "BOM": PLAIN.partition("\n")[2].encode("utf-8-sig"),
    "CRLF": PLAIN.replace("\n", "\r\n").encode(),
    "CR": PLAIN.replace("\n", "\r").encode(),
    "no last newline": PLAIN.rstrip().encode(),
    "UTF-16": PLAIN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be"),
    "UTF-16 without BOM": PLAIN.encode("utf-16-le"),
    "UTF-16 big-endian without BOM": PLAIN.encode("utf-16-be"),
    "joined files with a BOM each": "# Mine\n".encode("utf-8-sig") + PLAIN[6:].encode("utf-8-sig"),
    "a comment in cp1251": PLAIN.encode("cp1251"),
    "quotes": f"BOT_TOKEN=\"{TOKEN}\"\nTURN_SECONDS='7.5'".encode(),
    "curled quotes": f"BOT_TOKEN=“{TOKEN}”\nTURN_SECONDS=«7.5»".encode(),
    "export": f"export BOT_TOKEN={TOKEN}\nexport TURN_SECONDS=7.5".encode(),
    "spaces": f"  BOT_TOKEN = {TOKEN} \n\n\tTURN_SECONDS=\u00a07.5\u200b\n".encode(),
    "comments": f"BOT_TOKEN={TOKEN} # mine\n#TURN_SECONDS=1\nTURN_SECONDS=7.5\t# quick".encode(),
    "lower case": f"bot_token={TOKEN}\nturn_seconds=7.5".encode(),
    "empty values": f'{PLAIN}HTTP_PORT=\nLOG_LEVEL=""\nWEBHOOK_URL= # none\n'.encode(),
    "unknown keys": f"EDITOR=vim\nnot a setting at all\n{PLAIN}".encode(),
    "a stray quote": f'MOTTO="play\nBOT_TOKEN={TOKEN}\nTURN_SECONDS=7.5'.encode(),
    "a repeated key": f"BOT_TOKEN=\nTURN_SECONDS=1\n{PLAIN}".encode(),
}


@pytest.fixture
def env_file(folder):
    return folder / ".env"


def refusal():
    with pytest.raises(HostError) as caught:
        _ = load_settings().token
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("form", SAVED_AS)
def test_env_is_read_however_it_was_saved(env_file, form):
    env_file.write_bytes(SAVED_AS[form])
    assert load_settings() == Settings(bot_token=TOKEN, turn_seconds=7.5)


@pytest.mark.parametrize(
    "line",
    ["BOT_TOKEN {}", "BOT_TOKEN: {}", 'BOT_TOKEN="{}', "set BOT_TOKEN={}", '$env:BOT_TOKEN="{}"'],
)
def test_a_garbled_line_is_named_but_not_quoted(env_file, line):
    env_file.write_text("# Mine\n" + line.format(TOKEN))
    assert refusal() == "Line 2 of .env cannot be read. Write BOT_TOKEN=value."


def test_a_value_of_several_lines_is_refused(env_file):
    env_file.write_text('DATABASE_URL="durak.db\nMOTTO=play"')
    assert refusal() == "Line 1 of .env cannot be read. Write DATABASE_URL=value."


def test_a_quote_that_swallows_a_setting_is_named(env_file):
    env_file.write_text(f'# Mine\n\nMOTTO="play\nBOT_TOKEN="{TOKEN}"\n')
    assert refusal() == "Line 3 of .env opens a quote that hides a setting. Close it."


@pytest.mark.parametrize(
    "content",
    [PLAIN.encode() + "TURN_SECONDS=9\r\n".encode("utf-16-le"), PLAIN.encode("utf-16") + b"\n"],
    ids=["UTF-16 after UTF-8", "UTF-8 after UTF-16"],
)
def test_a_line_appended_in_another_encoding_is_not_passed_over(env_file, content):
    env_file.write_bytes(content)
    assert "Save it again as UTF-8" in refusal()


def test_a_path_in_a_legacy_code_page_keeps_its_bytes(env_file):
    env_file.write_bytes("DATABASE_URL=игры.db".encode("cp1251"))
    path = load_settings().database_url.get_secret_value()
    assert os.fsencode(path) == "игры.db".encode("cp1251")


def test_a_folder_named_env_holds_no_settings(env_file):
    env_file.mkdir()
    assert load_settings() == Settings()


def test_the_environment_overrides_the_file_unless_it_is_empty(env_file, monkeypatch):
    env_file.write_text(PLAIN)
    monkeypatch.setenv("TURN_SECONDS", ' "9" ')
    monkeypatch.setenv("BOT_TOKEN", "")
    settings = load_settings()
    assert (settings.turn_seconds, settings.token) == (9, TOKEN)


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("BOT_TOKEN", "  ", "@BotFather"),
        ("BOT_TOKEN", f"<{TOKEN}>", "@BotFather"),
        ("BOT_TOKEN", TOKEN.partition(":")[2], "a colon"),
        ("TURN_SECONDS", "soon", "number"),
        ("TURN_SECONDS", "1,5", "number"),
        ("TURN_SECONDS", "0", "greater than 0"),
        ("THROW_IN_SECONDS", "nan", "finite"),
        ("COMPUTER_DELAY_SECONDS", "-1", "greater than or equal to 0"),
        ("LIMIT_GROUP_PER_MINUTE", "inf", "finite"),
        ("HTTP_PORT", "70000", "65535"),
        ("HTTP_PORT", TOKEN, "integer"),
        ("LOG_LEVEL", "loud", "'WARNING'"),
        ("BOT_API_URL", "127.0.0.1:8081", "http://"),
        ("BOT_API_URL", f"http://{TOKEN}", "http://"),
        ("WEBHOOK_URL", "https://bot..example", "https://"),
        ("WEBHOOK_URL", "https://bot.example/hook", "HTTP_PORT"),
        ("WEBHOOK_SECRET", "two words", "A-Z"),
    ],
)
def test_a_bad_setting_is_named_with_its_fix(folder, monkeypatch, name, value, advice):
    monkeypatch.setenv(name, value)
    line = refusal()
    assert name in line and advice in line
    assert "made_up" not in line


def test_comments_that_docker_passes_on_are_dropped_where_no_value_has_one(folder, monkeypatch):
    given = {
        "BOT_TOKEN": f'"{TOKEN}" # from "BotFather"',
        "TURN_SECONDS": "7.5\t# quick",
        "HTTP_HOST": "0.0.0.0 #all",
        "HTTP_PORT": " # none",
        "LOG_LEVEL": "# as it was",
        "BOT_API_URL": "http://127.0.0.1:9/#a # ours",
    }
    expected = Settings(
        bot_token=TOKEN, turn_seconds=7.5, http_host="0.0.0.0", bot_api_url="http://127.0.0.1:9/#a"
    )
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    assert load_settings() == expected


@pytest.mark.parametrize(
    "url",
    [
        "durak.db # the games",
        "durak.db\t#games",
        "old #2.db",
        "sqlite:///durak.db #me@home",
        "durak.db #not-in-backups/",
        '"durak.db" # the "games"',
        " # the default",
        "sqlite:///durak.db # see: docs/settings.md",
        "sqlite:///durak.db?timeout=5 # the games",
        "postgresql://me:sesame@127.0.0.1:9/durak # hosted",
        "postgresql://me:sesame#1@127.0.0.1:9/durak # hosted",
        "postgresql://me:sesame@127.0.0.1:9 # ask me@home",
    ],
)
async def test_a_comment_after_the_database_is_refused_and_makes_no_file(command, folder, url):
    line = (await command("migrate", database_url=url)).refusal
    assert "DATABASE_URL" in line and "# comment" in line and "sesame" not in line
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize(
    "url",
    [
        "games#2.db",
        '"new #2.db"',
        "sqlite:///disk #2/durak.db",
        "postgresql://me:open #sesame@127.0.0.1:9/durak",
    ],
)
def test_a_hash_that_is_part_of_the_database_stays(folder, monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    assert load_settings().database_url.get_secret_value() == url.strip('"')


def test_a_quoted_hash_in_the_file_stays(env_file):
    env_file.write_text('DATABASE_URL="new #2.db" # the games')
    assert load_settings().database_url.get_secret_value() == "new #2.db"


def test_all_bad_settings_are_named_at_once(env_file):
    env_file.write_text("TURN_SECONDS=x\nHTTP_PORT=y")
    assert re.findall(r"(\w+) is not valid", refusal()) == ["TURN_SECONDS", "HTTP_PORT"]


def test_the_example_loads_as_it_is_and_gives_the_defaults(folder):
    assert load_settings(ROOT / ".env.example") == Settings()


@pytest.mark.parametrize(
    ("page", "pattern"), [(".env.example", r"^(\w+)="), ("docs/settings.md", r"^\| `([A-Z_]+)` \|")]
)
def test_every_setting_is_explained(page, pattern):
    named = re.findall(pattern, (ROOT / page).read_text("utf-8"), re.MULTILINE)
    assert sorted(named) == sorted(name.upper() for name in Settings.model_fields)


def test_the_demo_takes_its_delay_from_the_environment_alone(env_file, monkeypatch):
    env_file.write_text("COMPUTER_DELAY_SECONDS=9")
    assert demo_computer_delay() == 1.5
    monkeypatch.setenv("COMPUTER_DELAY_SECONDS", "0")
    assert demo_computer_delay() == 0
    monkeypatch.setenv("COMPUTER_DELAY_SECONDS", "slow")
    with pytest.raises(HostError, match="COMPUTER_DELAY_SECONDS is not valid"):
        demo_computer_delay()


@pytest.mark.parametrize("form", SAVED_AS)
def test_saving_a_setting_keeps_the_others(env_file, form):
    env_file.write_bytes(SAVED_AS[form])
    save_setting(env_file, "BOT_TOKEN", "1:new")
    assert load_settings() == Settings(bot_token="1:new", turn_seconds=7.5)


def test_saving_follows_a_link_and_spoils_no_comment(env_file, folder):
    real = folder / "kept-elsewhere"
    real.write_bytes("# Бот\n".encode("cp1251"))
    env_file.symlink_to(real)
    save_setting(env_file, "BOT_TOKEN", "1:new")
    assert real.read_bytes() == "# Бот\nBOT_TOKEN=1:new\n".encode("cp1251")
    assert sorted(folder.iterdir()) == [env_file, real]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (f"POST /bot{TOKEN}/getMe", "POST /bot[secret]/getMe"),
        (f"/bot{TOKEN.replace(':', '%3A')}/", "/bot[secret]/"),
        ("at postgresql://me:p@ss@db/durak now", "at postgresql://me:[secret]@db/durak now"),
        ("table=3 at http://127.0.0.1:8081/bot", "table=3 at http://127.0.0.1:8081/bot"),
    ],
)
def test_logs_lose_tokens_and_passwords_and_nothing_else(text, shown):
    assert redact(text) == shown


@pytest.mark.parametrize(
    ("given", "seconds"),
    [
        ({}, 0.5),
        ({"limit_chat_per_second": 0}, 0),
        ({"limit_chat_per_second": 0, "double_tap_seconds": 0.3}, 0.3),
        ({"double_tap_seconds": 0}, 0),
    ],
)
def test_the_guard_against_double_taps_is_on_unless_the_chats_limit_is_lifted(
    folder, given, seconds
):
    assert Settings(**given).double_tap_guard == seconds


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("LIVE_URL=bot.example.org/live\nHTTP_PORT=80", "starts with https://"),
        ("LIVE_URL=http://bot.example.org/live\nHTTP_PORT=80", "starts with https://"),
        ("LIVE_URL=https://bot.example.org/live?x=1\nHTTP_PORT=80", "only a plain path"),
        ("LIVE_URL=https://bot.example.org/{a}\nHTTP_PORT=80", "only a plain path"),
        ("LIVE_URL=https://bot.example.org/metrics\nHTTP_PORT=80", "that path is taken"),
        ("LIVE_URL=https://bot.example.org/live", "needs HTTP_PORT or PORT"),
    ],
)
def test_a_live_url_that_cannot_work_is_named(env_file, lines, cause):
    env_file.write_text(PLAIN + lines)
    assert "LIVE_URL" in refusal() and cause in refusal()


def test_a_platforms_port_serves_the_live_table(env_file):
    env_file.write_text(PLAIN + "LIVE_URL= “HTTPS://Bot.Example.org/live” \nPORT=8080")
    settings = load_settings()
    assert settings.offered_live_url == "https://bot.example.org/live"
    assert (settings.http_host, settings.http_port) == ("0.0.0.0", 8080)
