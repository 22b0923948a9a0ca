import pytest

from durak_bot.host.typos import typo_warnings
from tests.commands import ROOT, run

ORDINARY = """
PATH HOME HOST HOSTNAME LANG LOGNAME SHLVL TERM TOKEN SECONDS HTTP_PROXY HTTPS_PROXY http_proxy
HTTPS_PORT HTTPS_HOST HTTPD_PORT HTTP2_PORT HTTP_PORTS_OPEN SMTP_HOST SMTP_PORT FTP_PORT SFTP_HOST
DATABASE_USER DATABASE_ROLE DATABASE_HOST DATABASE_PORT DATABASE_NAME DATABASE_DIR DATABASE_SSL
DATABASE_URL_UNPOOLED DATABASE_PUBLIC_URL DATABASE_RO_URL DATABASE_URL_2 POSTGRES_PASSWORD PGHOST
TEST_POSTGRES_URL GH_TOKEN GITHUB_TOKEN OLD_BOT_TOKEN BOT_TOKEN2 BOT_NAME GITHUB_API_URL API_URL
SLACK_WEBHOOK_URL GH_WEBHOOK_SECRET WEBHOOK_PORT PM2_LOG_LEVEL TF_CPP_MIN_LOG_LEVEL LOG_FILE
KUBERNETES_SERVICE_PORT_HTTPS BOT_PORT BOT_SERVICE_HOST
"""


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("TURN_SECOND", "TURN_SECONDS"),
        ("turn_secodns", "TURN_SECONDS"),
        ("TURN-SECONDS", "TURN_SECONDS"),
        ("THROWIN_SECONDS", "THROW_IN_SECONDS"),
        ("BOT TOKEN", "BOT_TOKEN"),
        ("BOT_TOKNE", "BOT_TOKEN"),
        ("BOT_TОKEN", "BOT_TOKEN"),  # With a Cyrillic letter.
        ("DATABASE_URI", "DATABASE_URL"),
        ("WEB_HOOK_URL", "WEBHOOK_URL"),
        ("HTTP_PROT", "HTTP_PORT"),
    ],
)
def test_a_slip_is_named_with_its_place_and_not_its_value(folder, monkeypatch, name, meant):
    monkeypatch.setenv(name, "sesame")
    (folder / ".env").write_text(f"export {name} = sesame\n# TURN_SECON=1\n", "utf-8")
    assert typo_warnings() == [
        f"{name} in {place} is not a setting, so it is ignored. Did you mean {meant}?"
        for place in ("the environment", ".env")
    ]


def test_ordinary_variables_and_the_example_raise_no_alarm(folder, monkeypatch):
    for name in [*ORDINARY.split(), "turn_seconds"]:
        monkeypatch.setenv(name, "1")
    assert typo_warnings(ROOT / ".env.example") == []


async def test_check_warns_and_still_passes(command, tg):
    outcome = await command("check", bot_token=tg.token, bot_api_url=tg.url, turn_second=5)
    assert outcome.code == 0
    assert outcome.out.startswith("warning Settings: TURN_SECOND in the environment")


async def test_a_start_warns_even_if_the_slip_then_stops_it(tmp_path):
    (tmp_path / ".env").write_text("BOT_TOKN=42:sesame")
    warning, refusal = (await run(tmp_path)).err.splitlines()
    assert warning.startswith("durak-bot: warning: BOT_TOKN in .env")
    assert "BOT_TOKEN is not set" in refusal


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        *((name, "Name it PROXY_URL.") for name in ("HTTPS_PROXY", "all_proxy", "SOCKS_PROXY")),
        *((name, "Set it in the environment.") for name in ("NO_PROXY", "PGPASSWORD")),
    ],
)
def test_what_does_not_work_in_the_file_is_named(folder, monkeypatch, name, advice):
    monkeypatch.delenv(name, raising=False)
    (folder / ".env").write_text(f"{name}=sesame\nPOSTGRES_PASSWORD=sesame\n")
    assert typo_warnings() == [f"{name} in .env is ignored. {advice}"]

    monkeypatch.setenv(name, "sesame")  # as when the shell has read the file
    assert typo_warnings() == []
