import json

import pytest

from tabulis_voice.cards.card import Card
from tabulis_voice.errors import UserError
from tabulis_voice.storage.turns import read_turn

RUN = {"at": 0, "target": "run", "taboo": ["fast", "legs"]}
TURN = {"mode": "classic", "audio": "table.flac", "clue_giver": "Zoë", "cards": [RUN]}


def written(tmp_path, content):
    path = tmp_path / "turn.json"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(TURN | content).encode())
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_turn_is_read_however_an_editor_saved_it(tmp_path, encoding):
    turn = read_turn(written(tmp_path, json.dumps(TURN, ensure_ascii=False).encode(encoding)))
    assert (turn.clue_giver, turn.audio, turn.voices) == ("Zoë", tmp_path / "table.flac", {})
    assert turn.cards[0].card == Card("run", ("fast", "legs"))


def test_format_1_keeps_pauses_house_rules_and_numbers(tmp_path):
    cards = [RUN, {"at": 2, "hidden": True}, {"at": 3, "resumes": 0}, {"at": 4, "target": 1984}]
    extra = {"format": 1, "cards": cards, "word_limit": 9, "rules_off": ["sound"], "allowed_words": ["ran"]}
    turn = read_turn(written(tmp_path, extra))
    assert [(each.index, each.card and each.card.target) for each in turn.cards] == [
        (0, "run"),
        (1, None),
        (0, "run"),
        (3, "1984"),
    ]
    assert (turn.word_limit, turn.house_rules.rules_off, turn.house_rules.allowed_words) == (
        9,
        {"sound"},
        {"ran"},
    )


def test_a_card_from_a_box_is_in_play_and_can_be_resumed(tmp_path):
    cards = [{"at": 0, "from_box": True}, {"at": 2, "hidden": True}, {"at": 3, "resumes": 0}]
    turn = read_turn(written(tmp_path, {"cards": cards}))
    first, paused, resumed = map(turn.in_play, turn.cards)
    assert (first.card, first.language.code, paused, resumed) == (None, "en", None, first)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{"mode": "classic",\n "audio"', "line 2"),
        (b"fLaC\x00\x00\x00\x22\xff\xfe\xfd", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "one JSON object"),
        ({"format": 2}, "format 2"),
        ({"mode": "charades"}, "mode: "),
        ({"language": "xx"}, "language: choose .*en"),
        ({"cards": []}, "cards: "),
        ({"cards": [{"at": -1, "target": "run"}]}, r"cards\[0\]\.at"),
        ({"cards": [{"at": 1e305, "target": "run"}]}, r"cards\[0\]\.at"),
        ({"cards": [{"at": 0}]}, "no target"),
        ({"cards": [RUN | {"taboo": "fast"}]}, r"cards\[0\]\.taboo"),
        ({"cards": [RUN | {"at": 5}, RUN]}, "before the card above"),
        ({"cards": [{"at": 0, "resumes": 0}]}, "not an earlier card"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_turn_gets_one_line_with_the_file_and_the_cause(tmp_path, content, cause):
    with pytest.raises(UserError, match=f"turn.json: .*{cause}") as caught:
        read_turn(written(tmp_path, content))
    assert "\n" not in str(caught.value)
