import dataclasses
import io
import json

import numpy as np
import pytest
import soundfile

from tabulis_voice.cards.card import Card
from tabulis_voice.errors import UserError
from tabulis_voice.hearing.audio.files import check_audio, read_audio
from tabulis_voice.hearing.audio.samples import RATE_HZ, silence
from tabulis_voice.live import turn_tape
from tabulis_voice.live.turn_tape import TurnTape
from tabulis_voice.modes import Mode
from tabulis_voice.referee.events import CardInPlay
from tabulis_voice.rules import HouseRules, Rule
from tabulis_voice.storage.turns import read_turn, write_turn

KETTLE = CardInPlay(7, Card("kettle", ("boil",)), Mode.LIMITED, "../李", word_limit=12)
TENT = dataclasses.replace(KETTLE, deal=8, card=Card("tent"), house_rules=HouseRules(frozenset({Rule.SOUND})))


def taped(showings, seconds):
    """Each sample's value is a hundredth of the time at which its block began."""
    tape = TurnTape()
    for now_s in np.arange(0, seconds, 0.5).tolist():
        if now_s in showings:
            tape.show(now_s, showings[now_s])
        tape.hear(now_s, silence(0.5) + now_s / 100)
    return tape


def save(tape, folder, voices=None, decisions=()):
    return write_turn(folder, *tape.recording(), voices or {}, decisions)


def times_in(samples):
    return sorted(set((np.round(samples * 200) / 2).tolist()))


def test_a_saved_turn_is_read_back_with_its_pauses_left_out(tmp_path):
    tape = taped({10: KETTLE, 12: None, 30: KETTLE, 30.5: KETTLE, 31: TENT, 32: None}, 50)
    file = save(tape, tmp_path / "turn", {"../李": silence(5)}, [{"result": "solved"}])
    turn = read_turn(file)
    assert [(shown.at_s, shown.card) for shown in turn.cards] == [
        (0, KETTLE.card),
        (2, None),
        (3.5, KETTLE.card),
        (4.5, TENT.card),
        (5.5, None),
    ]
    assert turn.cards[2].index == 0
    assert (turn.mode, turn.word_limit, turn.house_rules) == (Mode.LIMITED, 12, TENT.house_rules)
    assert times_in(soundfile.read(turn.audio)[0]) == [*np.arange(10, 13.5, 0.5), *np.arange(30, 33.5, 0.5)]
    assert turn.voices[turn.clue_giver].parent == file.parent
    assert check_audio(turn.voices[turn.clue_giver]) == 5
    assert json.loads(file.read_bytes())["decisions"] == [{"result": "solved"}]
    assert save(tape, tmp_path / "turn") != file


def test_a_clip_surrounds_its_flag_until_the_next_turn():
    tape = taped({0: KETTLE}, 20)
    samples, _ = soundfile.read(io.BytesIO(tape.clip(10)))
    assert times_in(samples) == [*np.arange(7, 11.5, 0.5)]
    tape.clear()
    assert tape.clip(10) is None


def test_the_tape_is_bounded(monkeypatch, tmp_path):
    monkeypatch.setattr(turn_tape, "MAX_TAPE_S", 5)
    tape = taped({0: KETTLE}, 20)
    assert tape.clip(5) is None
    assert len(read_audio(read_turn(save(tape, tmp_path / "turn")).audio)) == 5 * RATE_HZ


def test_a_turn_that_cannot_be_saved_says_why(tmp_path):
    with pytest.raises(UserError, match="nothing to save"):
        save(taped({}, 3), tmp_path / "turn")
    (tmp_path / "file").write_bytes(b"")
    with pytest.raises(UserError, match="could not be saved"):
        save(taped({0: KETTLE}, 3), tmp_path / "file" / "turn")
