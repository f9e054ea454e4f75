"""fixtures/FORMAT/VERSION holds what that version wrote. Each opens whole in every later release."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from tabulis_voice.cards.card import Card
from tabulis_voice.game import actions as act
from tabulis_voice.game.play import apply
from tabulis_voice.game.scoring import standing_if_turn_stands
from tabulis_voice.hearing.audio.files import check_audio
from tabulis_voice.hearing.speakers.prints import VoicePrint
from tabulis_voice.modes import MODES, Mode
from tabulis_voice.rules import HouseRules, Rule
from tabulis_voice.storage import deck_file, game_log, settings, turns, voices
from tabulis_voice.storage.changes import to_json
from tabulis_voice.storage.decks import DeckLibrary
from tabulis_voice.storage.games import SavedGames

FIXTURES = Path(__file__).with_name("fixtures")
VERSIONS = {
    "games": game_log.VERSION,
    "settings": settings.VERSION,
    "decks": deck_file.VERSION,
    "turns": turns.TURN_FORMAT,
    "voices": voices.VERSION,
}
GAMES = pytest.mark.parametrize(
    "expected",
    sorted(FIXTURES.glob("games/*/*.expected.json")),
    ids=lambda path: str(path.relative_to(FIXTURES)),
)


def versions_of(name):
    return pytest.mark.parametrize("folder", sorted((FIXTURES / name).iterdir()), ids=lambda path: path.name)


def assert_holds(got, wanted):
    """A later version may add keys."""
    if isinstance(wanted, dict):
        for key in wanted:
            assert_holds(got[key], wanted[key])
    elif isinstance(wanted, list):
        for pair in zip(got, wanted, strict=True):
            assert_holds(*pair)
    else:
        assert got == wanted


def resumed(expected, folder):
    name = expected.name.partition(".")[0]
    shutil.copytree(
        expected.parent, folder, ignore=lambda _, names: [n for n in names if Path(n).stem != name]
    )
    saves = SavedGames(folder)
    saves.look()
    assert not saves.banners
    return saves.take(name)


@pytest.mark.parametrize(("name", "version"), VERSIONS.items())
def test_every_version_of_every_format_has_a_fixture(name, version):
    assert {int(folder.name) for folder in (FIXTURES / name).iterdir()} == set(range(1, version + 1))


@GAMES
@pytest.mark.parametrize("rules_changed", [False, True])
def test_a_game_resumes_as_it_was_even_after_its_rules_changed(
    expected, rules_changed, tmp_path, monkeypatch
):
    for mode, ruleset in MODES.items() if rules_changed else ():
        changes = {"rules": (), "solved_points": 3, "violation_points": -5, "draws": not ruleset.draws}
        monkeypatch.setitem(MODES, mode, replace(ruleset, **changes))
    game, log = resumed(expected, tmp_path / "games")
    log.close()
    state = {"scores": list(standing_if_turn_stands(game).scores), "game": to_json(game)}
    assert_holds(state, json.loads(expected.read_bytes()))


@GAMES
def test_a_resumed_game_is_played_on_in_the_newest_format(expected, tmp_path):
    game, log = resumed(expected, tmp_path / "games")
    game = apply(game, act.Undo(game.revision) if "finished" in expected.name else act.Resume())
    log.write(game)
    log.close()
    assert log.read() == (game, True)
    assert json.loads(log.file.read_bytes().splitlines()[0])[1]["version"] == game_log.VERSION
    assert {file.suffix for file in (tmp_path / "games").iterdir()} - {".lock", ".txt"} == {".jsonl"}


@versions_of("settings")
def test_settings_keep_every_value(folder, tmp_path):
    opened = settings.SettingsFile(shutil.copytree(folder, tmp_path / "data"))
    assert not opened.banners
    written = json.loads((folder / "settings.json").read_bytes())
    assert_holds(opened.kept.model_dump(), written | {"version": settings.VERSION})


def test_settings_survive_an_option_and_a_mode_that_are_gone_or_new(tmp_path):
    written = json.loads((FIXTURES / "settings/1/settings.json").read_bytes())
    preferences = written["preferences"]
    del preferences["word_limit"], preferences["by_mode"]["junior"]
    preferences["by_mode"]["mime"] = {"decks": ["mine"], "rules_off": ["props"], "hats": 2}
    preferences |= {"mode": "mime", "confetti": True}
    (tmp_path / "settings.json").write_text(json.dumps(written), encoding="utf-8")
    opened = settings.SettingsFile(tmp_path)
    kept = opened.kept.preferences
    assert (opened.banners, kept.seconds, kept.teams[0].name) == ([], 75, "Äpfel")
    assert (kept.mode, kept.word_limit) == ("classic", 30)
    assert (kept.by_mode["junior"].decks, kept.by_mode["mime"].decks) == (["junior"], ["mine"])


@versions_of("decks")
def test_a_deck_has_its_name_and_cards(folder, tmp_path):
    shutil.copytree(folder, tmp_path / "decks")
    assert DeckLibrary(tmp_path).load("Grüße / <mine>").cards == (
        Card("kettle", ("kettle one", "naïve"), "green", "easy"),
        Card("piñata", ("piñata one", "naïve"), "orange", "medium"),
        Card("ladder", ("ladder one", "naïve"), "red", "hard"),
        Card("=1+1"),
    )


@versions_of("turns")
def test_a_turn_has_its_cards_rules_and_audio(folder):
    turn = turns.read_turn(folder / "turn.json")
    assert turn.mode is Mode.LIMITED
    assert (turn.clue_giver, turn.word_limit) == ("a1", 14)
    assert turn.house_rules == HouseRules(frozenset({Rule.SOUND}), frozenset({"pot"}))
    kettle, pinata = (Card(target, (f"{target} one", "naïve")) for target in ("kettle", "piñata"))
    shown = [(each.at_s, each.card, each.index) for each in turn.cards]
    assert shown == [(0, kettle, 0), (0.25, pinata, 1), (0.5, None, 2), (0.75, kettle, 0)]
    assert (check_audio(turn.audio), check_audio(turn.voices["a1"])) == (1, 0.5)


@versions_of("voices")
def test_a_voice_print_is_usable(folder, tmp_path):
    prints = voices.VoicePrints(shutil.copytree(folder, tmp_path / "data"), clock=lambda: 1_800_000_000)
    prints.load()
    assert prints.players == {"a1"}
    assert VoicePrint.from_array(prints.all()["a1"]).seconds == pytest.approx(5.248)
