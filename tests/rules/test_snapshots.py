import pytest

from durak_bot.rules import deal, from_snapshot, full_deck, to_snapshot

SNAPSHOT = to_snapshot(deal(full_deck(), 2))


@pytest.mark.parametrize("field", SNAPSHOT)
def test_a_snapshot_that_lacks_a_field_is_refused(field):
    with pytest.raises(ValueError, match="lacks a field"):
        from_snapshot({name: value for name, value in SNAPSHOT.items() if name != field})


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ({"stock": ""}, "each card once"),
        ({"discard": "AC"}, "each card once"),
        ({"stock": "joker"}, "not a card"),
        ({"hands": 7}, "wrong kind"),
        ({"defender": 2}, "names a seat"),
    ],
)
def test_a_damaged_snapshot_is_refused(damage, message):
    with pytest.raises(ValueError, match=message):
        from_snapshot(SNAPSHOT | damage)
