import json
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from durak_bot.rules import BadRecord, Record, Rules, Shuffle
from simulation.second_shuffle import deck_of

SHUFFLE = Shuffle.drawn(Random(1))
# A fair card's chi-square over 36 places passes this once in 36,000, so any of 36 once in 1,000.
CHI_SQUARE_LIMIT = 79.1


def record_of(shuffle):
    return Record(2, Rules(), shuffle.deck(2, Rules())[1], (), (), None, shuffle=shuffle)


@pytest.mark.long
def test_each_card_is_equally_likely_in_each_place():
    rng, deals, seen = Random(1), 100_000, Counter()
    for _ in range(deals):
        seen.update(enumerate(Shuffle.drawn(rng).order(36)))

    for card in SHUFFLE.order(36):
        chi_square = sum((seen[place, card] - deals / 36) ** 2 for place in range(36)) * 36 / deals
        assert chi_square < CHI_SQUARE_LIMIT, card


def test_a_second_implementation_agrees_also_after_a_redeal():
    rng, attempts = Random(2), set()
    for number in range(600):
        size, players = ((24, 4), (36, 6), (52, 8))[number % 3]
        rules = Rules(deck_size=size, redeal=bool(number % 2))
        shuffle = replace(Shuffle.drawn(rng), cut=rng.choice(["", "a:1", "удача 🃏"]))
        attempt, deck = shuffle.deck(players, rules)
        attempts.add(attempt)
        assert deck_of(shuffle.secret, shuffle.cut, size, players, rules.redeal) == [
            *map(str, deck)
        ]
    assert attempts > {0}


@pytest.mark.parametrize("changed", ["card", "secret", "cut"])
def test_a_record_with_a_changed_card_secret_or_cut_does_not_replay(changed):
    data = record_of(SHUFFLE).to_json()
    assert next(Record.from_json(data).positions())
    if changed == "card":
        *first, one, other = data["deck"].split()
        data["deck"] = " ".join([*first, other, one])
    else:
        data["shuffle"][changed] = "0" * 64

    with pytest.raises(BadRecord, match="does not follow from the secret"):
        next(Record.from_json(data).positions())


def test_the_secret_is_in_no_repr():
    assert SHUFFLE.secret not in repr(record_of(SHUFFLE))


def test_the_manuals_lines_check_a_record_without_this_package(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "records.md").read_text()
    (lines,) = re.findall(r"```python\n(import hashlib.*?)```", manual, re.S)
    record = record_of(replace(SHUFFLE, cut="удача"))
    (tmp_path / "durak-1.json").write_text(json.dumps(record.to_json(), ensure_ascii=False))

    told = subprocess.check_output([sys.executable, "-I", "-S", "-c", lines], cwd=tmp_path)

    assert told.decode().split() == [SHUFFLE.seal, "True"]
