import pytest
from sqlalchemy import make_url, text

from durak_bot.errors import HostError
from durak_bot.store import Database
from durak_bot.store.urls import describe, libpq_dsn, parse_database_url


@pytest.mark.parametrize(
    "form",
    [
        "durak.db",
        "./durak.db",
        "~/durak.db",
        "{folder}/durak.db",
        "sqlite:///durak.db",
        "sqlite:///{folder}/durak.db",
        "sqlite+aiosqlite:///./durak.db",
    ],
)
def test_a_sqlite_file_is_found_by_any_of_its_names(tmp_path, monkeypatch, form):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    url = parse_database_url(form.format(folder=tmp_path))
    assert url.database == str(tmp_path.resolve() / "durak.db")


@pytest.mark.parametrize(
    ("written", "password"),
    [("a%40b%2F%25", "a@b/%"), ("a@b@c", "a@b@c"), ("a/b#c?d:e+f", "a/b#c?d:e+f")],
)
def test_a_password_arrives_whole_and_is_never_shown(written, password):
    url = parse_database_url(f"postgres://me:{written}@db.example:6543/durak")
    assert make_url(libpq_dsn(url)).password == password
    assert describe(url) == "PostgreSQL at db.example:6543/durak"


@pytest.mark.parametrize(
    "url",
    [
        "mysql://me:sesame@db/durak",
        "sqlite://",
        "sqlite://durak.db",
        "sqlite:///:memory:",
        "postgres//me:sesame@db/durak",
        "postgres://me:sesame/durak",
        "postgres://me:a@b/sesame@db/durak",
        "host=db password=sesame",
    ],
)
def test_an_unusable_url_is_refused_without_being_quoted(url):
    with pytest.raises(HostError, match=r"DATABASE_URL .* Write") as caught:
        parse_database_url(url)
    assert "sesame" not in str(caught.value)


@pytest.mark.parametrize(
    ("scheme", "query"),
    [
        ("postgres", ""),
        ("postgresql+asyncpg", "?ssl=false"),
        ("postgresql+psycopg2", "?sslmode=disable&connect_timeout=10"),
        ("postgresql", "?sslmode=prefer&channel_binding=prefer&application_name=durak"),
        ("postgresql", "?options=-c%20search_path%3Dpublic"),
    ],
)
async def test_postgres_is_reached_by_urls_as_hosts_write_them(
    postgres_url, scheme, query, monkeypatch
):
    monkeypatch.delenv("PGSSLMODE")
    url = f"{scheme}://{postgres_url.partition('://')[2]}{query}"
    async with Database.open(url) as database, database.read() as connection:
        assert await connection.scalar(text("SELECT count(*) FROM people")) == 0


@pytest.mark.parametrize("query", ["sslmode=require", "ssl=true"])
async def test_asking_for_tls_never_gives_a_plain_connection(postgres_url, query):
    is_encrypted = text("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
    try:
        async with Database.open(f"{postgres_url}?{query}") as database, database.read() as link:
            assert await link.scalar(is_encrypted)
    except HostError as error:
        assert "rejected SSL" in str(error)
