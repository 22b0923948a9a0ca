import pytest

from durak_bot.chat.causes import ChatCause
from durak_bot.chat.features import shortcuts
from durak_bot.chat.features.shortcuts import MEANINGS, known_words
from durak_bot.language.words import catalogues
from durak_bot.rules import RULE_CHOICES, Rules
from durak_bot.table.refusals import Refusal


def parse_shortcuts(text):
    return shortcuts.parse_shortcuts(text, lambda word: Refusal(ChatCause.UNKNOWN_WORD, word=word))


def test_naming_a_rule_makes_the_others_classic():
    changes = parse_shortcuts("Transfer, 52")
    assert set(changes) == set(RULE_CHOICES)
    assert Rules(**changes) == Rules(deck_size=52, transfer=True)


def test_a_pace_alone_or_no_word_leaves_the_rules_as_they_are():
    assert parse_shortcuts("slow") == {"pace": "slow"}
    assert parse_shortcuts("") == {}


@pytest.mark.parametrize("language", catalogues())
def test_each_word_means_the_same_in_every_language(language):
    words = catalogues()[language]
    for name in MEANINGS:
        english = catalogues()["en"].plain(f"word-{name}").split(",")[0]
        for word in words.plain(f"word-{name}").split(","):
            assert parse_shortcuts(word.upper()) == parse_shortcuts(english)


def test_every_value_of_every_rule_can_be_named():
    reached = [parse_shortcuts(word) for word in known_words(catalogues()["en"]).split(",")]
    for name, values in RULE_CHOICES.items():
        assert {changes[name] for changes in reached if name in changes} == set(values)


def test_an_unknown_word_and_a_contradiction_are_named():
    with pytest.raises(Refusal, match="unknown_word") as unknown:
        parse_shortcuts("transfer poker")
    with pytest.raises(Refusal, match="contradiction") as contradiction:
        parse_shortcuts("24 transfer 52")

    assert unknown.value.details == {"word": "poker"}
    assert contradiction.value.details == {"first": "24", "second": "52"}


@pytest.mark.parametrize(
    "text", ["без очереди 24", "24, безочереди", "Без-очереди  24", "без черги 24"]
)
def test_a_name_of_several_words_is_understood_however_it_is_joined(text):
    assert parse_shortcuts(text) == parse_shortcuts("anyone 24")
