import io
import json
import os
import re

import pytest

from durak_bot.replay import MAX_FAULTS, MAX_MEBIBYTES, MAX_NESTING, replay_file
from durak_bot.rules import Rules
from tests.rules.book import random_record
from tests.shared_data import shared_file

GOOD = random_record(seed=1).to_json()
LINE = json.dumps(GOOD)


def run(path):
    out, err = io.StringIO(), io.StringIO()
    return replay_file(path, out, err), out.getvalue(), err.getvalue()


@pytest.fixture
def replay(tmp_path):
    def replay(content):
        path = tmp_path / "game.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return run(path)

    return replay


def test_all_games_from_an_independent_engine_pass():
    code, out, err = run(shared_file("outside-games.jsonl"))
    assert (code, err) == (0, "")
    assert out.endswith("Games checked: 298. Faulty: 0.\n")


def test_a_game_is_told_bout_by_bout_up_to_its_fault(replay):
    record = {
        "players": 2,
        "rules": {"deck_size": 24, "transfer": True},
        "deck": "9S 9H 10H JH QD KC 9D 10D 10C JD QC AH AS 9C 10S JS JC QS QH KS KH KD AD AC",
        "moves": ["0 attack 9H", "1 transfer 9D", "0 take", "1 pass", "1 attack 10C"],
        "fools": [0],
    }
    record["moves"] += ["0 beat 10C KC", "1 attack 10D", "0 beat 10D QD", "1 pass", "1 take"]
    code, out, err = replay(json.dumps(record))
    assert out.splitlines()[:-1] == [
        "Game 1: 2 players, deck_size=24, transfer=True",
        "Trump: spades (AS)",
        "Seal: none, so the shuffle cannot be checked.",
        "",
        "Bout 1: seat 0 attacks seat 1, 12 in the stock",
        "  seat 0 holds 9H 10H JH QD KC 9S",
        "  seat 1 holds 9D 10D 10C JD QC AH",
        "     1. seat 0 leads 9H",
        "     2. seat 1 transfers to seat 0 with 9D",
        "     3. seat 0 takes",
        "     4. seat 1 passes",
        "  Seat 0 picks up the table.",
        "",
        "Bout 2: seat 1 attacks seat 0, 11 in the stock",
        "  seat 0 holds 9H 9D 10H JH QD KC 9S",
        "  seat 1 holds 9C 10D 10C JD QC AH",
        "     5. seat 1 leads 10C",
        "     6. seat 0 beats 10C with KC",
        "     7. seat 1 throws in 10D",
        "     8. seat 0 beats 10D with QD",
        "     9. seat 1 passes",
        "  Beaten off.",
    ]
    assert code == 1
    assert err == "game.json: game 1 (line 1): move 10 (1 take) is illegal: nothing to beat\n"


def test_the_result_names_the_fool(replay):
    (fool,) = GOOD["fools"]
    assert (
        f"Seat {1 - fool} is out.\n\nResult of game 1: seat {fool} is the fool." in replay(LINE)[1]
    )


def test_the_result_of_a_team_game_names_the_team(replay):
    record = random_record(seed=1, players=6, rules=Rules(teams=True))
    assert (
        "seats {}, {} and {} are the fools.".format(*record.fools)
        in (replay(json.dumps(record.to_json()))[1])
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_is_read_as_editors_save_it(replay, encoding, newline):
    text = f"\n{LINE}  \n\n{json.dumps(GOOD, indent=2)}\n\n".replace("\n", newline)
    expected = replay(f"{LINE}\n{LINE}")
    assert expected[0] == 0
    assert replay(text.encode(encoding)) == expected


def test_joined_files_may_each_keep_their_byte_order_mark(replay):
    assert replay(LINE.encode("utf-8-sig") * 2)[1].endswith("Games checked: 2. Faulty: 0.\n")


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"moves": [*GOOD["moves"][:3], "5 take"]}, "move 4 (5 take) is illegal"),
        ({"deck": GOOD["deck"].replace("6S", "AS")}, "the deal: the 36-card deck repeats AS"),
        ({"fools": []}, "the record names the fools []"),
        ({"moves": []}, "the game is not over"),
    ],
)
def test_a_faulty_game_is_named_and_the_others_are_still_checked(replay, change, fault):
    code, out, err = replay(f"{LINE}\n\n{json.dumps(GOOD | change)}\n{LINE}")
    assert code == 1
    assert err.startswith(f"game.json: game 2 (line 3): {fault}")
    assert "Result of game 2" not in out
    assert out.endswith("Games checked: 3. Faulty: 1.\n")


def test_broken_json_is_blamed_on_the_game_where_it_starts(replay):
    code, _, err = replay(f"{LINE}\n{LINE[:-1]}\n{LINE}")
    assert code == 1
    assert "game 2 (line 2) is not valid JSON" in err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param(b"", "is empty", id="empty"),
        pytest.param(b"\xef\xbb\xbf \r\n", "is empty", id="blank"),
        pytest.param(b"\x89PNG\r\n\x1a\n", "not UTF-8 or UTF-16 text", id="picture"),
        pytest.param(bytes(64), "not valid JSON", id="zeros"),
        pytest.param("hello", "not valid JSON", id="prose"),
        pytest.param('"' + '\\"' * 100_000, "not valid JSON", id="endless string"),
        pytest.param("9" * 5000, "a number is too long", id="endless number"),
        pytest.param('{"fools": [0], "fools": [1]}', "'fools' is given twice", id="repeat"),
        pytest.param(LINE + " " * MAX_MEBIBYTES * 2**20, "larger than 4 MiB", id="large"),
        pytest.param(LINE + "[" * (MAX_NESTING + 1), "nested more than 16 deep", id="deep"),
    ],
)
def test_an_unreadable_file_gets_one_line_and_nothing_is_replayed(replay, content, message):
    code, out, err = replay(content)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert message in err


def test_brackets_inside_text_are_not_nesting(replay):
    assert replay(json.dumps(GOOD | {"note": '"[' * 100}))[0] == 0


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_a_path_that_is_not_a_file_gets_one_line(tmp_path, name):
    code, out, err = run(tmp_path / name)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert "cannot read the file" in err


def test_a_file_of_junk_is_given_up_early(replay):
    code, _, err = replay("1\n" * 1000)
    assert (code, err.count("\n")) == (1, MAX_FAULTS + 1)


def test_a_huge_fault_is_cut_short(replay):
    code, _, err = replay(json.dumps(GOOD | {"fools": [0] * 10_000}))
    assert code == 1
    assert len(err) < 500


def test_control_characters_never_reach_the_terminal(replay, tmp_path):
    trick = "\x1b[2J\x9b\u202e\x07"
    in_content = replay(json.dumps(GOOD | {"deck": trick}))[2]
    in_name = run(tmp_path / trick)[2]
    for err in (in_content, in_name):
        assert "\\x1b[2J" in err
        assert err.removesuffix("\n").isprintable()


def test_a_terminal_that_knows_only_ascii_gets_escapes(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(LINE + json.dumps(GOOD | {"deck": "туз"}))
    terminal = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    assert replay_file(path, terminal, terminal) == 1
    assert rb"'\u0442\u0443\u0437' is not a card" in terminal.buffer.getvalue()


def test_a_reader_that_leaves_early_causes_no_traceback(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(LINE)
    reader, writer = os.pipe()
    os.close(reader)
    err = io.StringIO()
    with os.fdopen(writer, "w") as out:
        assert replay_file(path, out, err) == 1
    assert err.getvalue() == ""


def test_a_trump_that_is_shown_is_told(replay):
    record = {
        "players": 2,
        "rules": {"deck_size": 24, "transfer": True, "show_trump": True},
        "deck": "9S 9H 10H JH QD KC 10S 10D 10C JD QC AH AS 9C 9D JS JC QS QH KS KH KD AD AC",
        "moves": ["0 attack 10H", "1 show 10S"],
        "fools": [0],
    }
    assert "2. seat 1 transfers to seat 0 by showing 10S\n" in replay(json.dumps(record))[1]


def test_epaulettes_are_told_with_the_last_bout(replay):
    record = next(
        record
        for seed in range(200)
        for record in [random_record(seed, rules=Rules(deck_size=24, throwers="nobody"))]
        if re.fullmatch(r"attack 9. take", " ".join(str(move) for _, move in record.moves[-2:]))
    )
    out = replay(json.dumps(record.to_json()))[1]
    assert f"  Seat {record.fools[0]} wears an epaulette.\n\nResult" in out
