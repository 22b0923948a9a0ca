import ast
import itertools
import re
from functools import cache
from pathlib import Path
from typing import get_args

import pytest
from fluent.syntax import FluentParser
from fluent.syntax import ast as ftl
from fluent.syntax.visitor import Visitor

import durak_bot
from durak_bot import coach
from durak_bot.chat import features, registry
from durak_bot.chat.causes import ChatCause
from durak_bot.chat.features import calls, lessons, plan_words, shortcuts
from durak_bot.chat.features.settings import Preference
from durak_bot.computer import LEVELS
from durak_bot.language.words import catalogues, words_for
from durak_bot.live.causes import LiveCause
from durak_bot.live.labels import KEYS as PAGE_KEYS
from durak_bot.rules import Obstacle
from durak_bot.sandbox.markup import parse, utf16_length
from durak_bot.screens.picture import Labels
from durak_bot.table.clock import Task
from durak_bot.table.deal import EventKind
from durak_bot.table.house_rules import CHOICES, word_for
from durak_bot.table.refusals import AnyCause, Cause

features.declare_all()

PACKAGE = Path(durak_bot.__file__).parent
REFUSALS = ("Refusal", "StaleMove")
CAUSES = {cause.name: cause for cause in (*Cause, *ChatCause, *LiveCause)}
# What a call adds to the details that it is given.
ADDED = {
    "plain": set(),
    "html": set(),
    "about": {"name", "you"},
    "deed": {"name", "you"},
    "say": {"bot", "at"},
}
BOT = "b" * 32
LONGEST = {
    "bot": BOT,
    "at": f"@{BOT}",
    "host": "🙂" * 14,
    "names": ", ".join(["W" * 14] * 7),
    "word": "W" * 30,
}
NUMBERS = {"count", "most", "deck", "stock", "games", "fools", "chance", "best", "worst"}

every_language = pytest.mark.parametrize("language", catalogues())


class Variables(Visitor):
    """Each variable of a message, with the values that the message selects on."""

    def __init__(self, message):
        self.found = {}
        self.visit(message)

    def visit_VariableReference(self, node):
        self.found.setdefault(node.id.name, set())

    def visit_SelectExpression(self, node):
        keys = {v.key.name for v in node.variants if isinstance(v.key, ftl.Identifier)}
        self.found.setdefault(node.selector.id.name, set()).update(keys)
        self.generic_visit(node)


@cache
def entries(language):
    source = (PACKAGE / f"language/locales/{language}.ftl").read_text(encoding="utf-8")
    return FluentParser().parse(source).body


@cache
def messages(language):
    return {e.id.name: Variables(e).found for e in entries(language) if isinstance(e, ftl.Message)}


def renderings(language, key):
    """The message in each of its variants, with the longest details."""
    choices = {
        name: [1, 2, 5, 52, 0] if name in NUMBERS else selected or [LONGEST.get(name, "10♠")]
        for name, selected in messages(language)[key].items()
    }
    for values in itertools.islice(itertools.product(*choices.values()), 50):
        yield words_for(language).html(key, **dict(zip(choices, values, strict=True)))


@cache
def source_nodes():
    files = [
        path for path in PACKAGE.rglob("*.py") if "sandbox" not in path.relative_to(PACKAGE).parts
    ]
    return [node for path in files for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    if isinstance(node, ast.Attribute) and node.attr in CAUSES:
        return [CAUSES[node.attr].text_key]
    return [node.value] if isinstance(node, ast.Constant) else []


def keys_asked_for():
    """Each key that the source spells out in a call, with the details given, if they are too."""
    for call in (node for node in source_nodes() if isinstance(node, ast.Call) and node.args):
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
        if name in ADDED or name in REFUSALS:
            given = {keyword.arg for keyword in call.keywords} | ADDED.get(name, ADDED["say"])
            for key in literals(call.args[0]):
                yield key, None if None in given else given


def keys_composed():
    rules = [
        f"rule-{name}-{word_for(value)}" for name, values in CHOICES.items() for value in values
    ]
    keys = [
        *rules,
        *(f"{key}-help" for key in rules if not key.startswith("rule-pace")),
        *(f"command-{command.name}" for command in registry.COMMANDS.values() if command.listed),
        *(f"word-{name}" for name in shortcuts.MEANINGS),
        *(f"level-{level}" for level in LEVELS),
        *(f"event-{kind}" for kind in get_args(EventKind)),
        *(f"picture-{name}" for name in Labels.__dataclass_fields__ if name != "ranks"),
        *(cause.text_key for cause in CAUSES.values()),
        *(f"lesson-{page}" for page in lessons.PAGES),
        *(f"why-{code}" for code in coach.Why),
        *(f"tip-{task}" for task in Task),
        *(f"unit-{unit}" for unit in plan_words.UNITS),
        *(f"when-{word}" for word in (*plan_words.WHEN_WORDS, *plan_words.HALVES)),
        *(f"every-{day}" for day in plan_words.WEEKDAYS),
        *(f"call-word-{when}" for when in calls.WHENS),
        *(f"prefer-{name}" for name in get_args(Preference)),
        *PAGE_KEYS,
        *("note-held", "note-invited"),
    ]
    return {key.replace("_", "-") for key in keys}


def test_english_russian_and_ukrainian_are_there():
    assert {"en", "ru", "uk"} <= set(catalogues())


@every_language
def test_a_catalogue_parses_whole_and_repeats_no_key(language):
    assert [e.content for e in entries(language) if isinstance(e, ftl.Junk)] == []
    assert sum(isinstance(e, ftl.Message) for e in entries(language)) == len(messages(language))


@every_language
def test_all_catalogues_have_the_same_keys_and_variables(language):
    def shape(code):
        return {key: set(variables) for key, variables in messages(code).items()}

    assert shape(language) == shape("en")


def test_every_key_that_the_code_asks_for_is_there_and_is_given_its_variables():
    asked = list(keys_asked_for())
    assert len(asked) > 100
    assert ({key for key, _ in asked} | keys_composed()) - set(messages("en")) == set()
    assert [key for key, given in asked if given and set(messages("en")[key]) - given] == []


def test_every_cause_of_a_refusal_has_a_text_and_is_used():
    assert set(AnyCause.__subclasses__()) == {Cause, ChatCause, LiveCause}
    assert {cause.text_key for cause in CAUSES.values()} <= set(messages("en"))
    named = {node.attr for node in source_nodes() if isinstance(node, ast.Attribute)}
    assert set(CAUSES) - named == set()


def test_every_obstacle_to_a_card_in_the_hand_is_a_cause():
    assert set(Obstacle) - set(Cause) == {Obstacle.NOT_IN_HAND}


def test_no_key_is_unused():
    spelt = {n.value for n in source_nodes() if isinstance(n, ast.Constant)}
    used = spelt | keys_composed()
    assert set(messages("en")) - used == set()


@every_language
def test_every_message_is_valid_telegram_html_with_tidy_spacing(language):
    for key in messages(language):
        for rendered in renderings(language, key):
            text, _ = parse(rendered, "HTML")
            assert text and not re.search(r"[{}]|  | [.,](?!\w)", text), key


@every_language
def test_a_refusal_is_one_plain_line_that_fits_a_toast(language):
    toasts = [key for key in messages(language) if key.startswith("no-")]
    for key in (
        *toasts,
        "joined",
        "left",
        "rematch-waiting",
        "rematch-booked",
        "stop-voted",
        *("declined", "table-or-round"),
        *("entered", "withdrawn", "call-wish", "call-wish-more", "seat-confirmed"),
    ):
        for text in renderings(language, key):
            assert utf16_length(text) <= 200 and not re.search("[<\n]", text), key


@every_language
def test_the_menu_and_descriptions_are_within_telegrams_limits(language):
    words = words_for(language)
    for listed in registry.Listed:
        for _, description in registry.menu(words, listed):
            assert 1 <= len(description) <= 256
    assert len(words.plain("bot-description")) <= 512
    assert len(words.plain("bot-short-description")) <= 120


@every_language
def test_a_text_that_a_group_may_see_addresses_its_commands_to_the_bot(language):
    private_only = {
        "no-one-private-game",
        "no-one-stranger",
        "stats-group-ratings",
        "call-list-empty",
        "no-groups-only",
        "no-dealt-without-you",
        "no-left-group",
        "no-top-in-groups",
        "play-on",
        "fair-how",
        "ask-stopped",
        "forgotten",
        "welcome-more",
        *("ban-how", "banned", "maintenance", "maintenance-done", "no-not-banned", "no-on-or-off"),
        "no-ban-without-minus",
    }
    for key in set(messages(language)) - private_only:
        for text in renderings(language, key):
            assert not re.search(r"(?<!<)/[a-z]+\b(?!@)", text), key


@pytest.mark.parametrize("language", ["ru", "uk"])
def test_a_translation_has_no_english_left_in_it(language):
    for key in messages(language):
        for rendered in renderings(language, key):
            text = re.sub(rf"<code>.*</code>|</?\w+>|/[a-z]+|{BOT}|W+", "", rendered)
            assert not re.search("[A-Za-z]", text), key


@pytest.mark.parametrize(
    ("language", "labels"),
    [
        ("en", ["Take 1 card", "Take 2 cards", "Take 5 cards", "Take 11 cards"]),
        ("ru", ["Беру 1 карту", "Беру 2 карты", "Беру 5 карт", "Беру 11 карт"]),
        ("uk", ["Беру 1 карту", "Беру 2 карти", "Беру 5 карт", "Беру 11 карт"]),
    ],
)
def test_cards_are_counted_in_the_right_plural(language, labels):
    assert [words_for(language).plain("take", count=n) for n in (1, 2, 5, 11)] == labels


@pytest.mark.parametrize("language", ["ru", "uk"])
def test_a_slavic_plural_has_all_three_forms(language):
    plurals = {
        key: v["count"] for key, v in messages(language).items() if "one" in v.get("count", ())
    }
    assert plurals and all(forms == {"one", "few", "many"} for forms in plurals.values())


@pytest.mark.parametrize(
    ("tag", "language"),
    [("ru-RU", "ru"), ("UK_ua", "uk"), ("en-GB", "en"), ("de", "en"), ("", "en"), (None, "en")],
)
def test_a_language_tag_finds_its_catalogue_or_english(tag, language):
    assert words_for(tag).language == language


def test_ukrainian_has_one_word_for_a_rank():
    source = (PACKAGE / "language/locales/uk.ftl").read_text(encoding="utf-8")

    assert "ранг" in source and "номінал" not in source
