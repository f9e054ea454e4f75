"""`tabulis replay`: referee a recorded turn."""

import json
import math
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tabulis_voice.cards.lettering import in_capitals
from tabulis_voice.cli.play import Engine, Model
from tabulis_voice.game.state import Flag
from tabulis_voice.hearing.speech.registry import DEFAULT_ENGINE, engine_named
from tabulis_voice.referee.events import LineHeard, RefereeEvent, TargetGuessed, WordsCounted

if TYPE_CHECKING:
    from tabulis_voice.referee.recorded_turn import RecordedTurn

_SAME_GUESS_S = 1.0


def register(app: typer.Typer) -> None:
    app.command("replay")(replay_turn)


def replay_turn(
    turn_file: Annotated[Path, typer.Argument(metavar="TURN.json", help="A saved or written turn.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON event a line.")] = False,
    realtime: Annotated[bool, typer.Option("--realtime", help="Play at the speed of speech.")] = False,
    engine: Engine = DEFAULT_ENGINE,
    model: Model = None,
    language: Annotated[str | None, typer.Option(help="A code such as `es`, in place of the file's.")] = None,
) -> None:
    """Referee a recorded turn, with the same streaming code as the microphone."""
    import dataclasses
    import functools

    from tabulis_voice.hearing.audio.files import check_audio
    from tabulis_voice.hearing.models.download_bar import DownloadBar
    from tabulis_voice.hearing.models.store import ensure_model
    from tabulis_voice.language import language_named
    from tabulis_voice.referee.replay import enrol_voices, replay
    from tabulis_voice.referee.setup import load_referee, models_needed
    from tabulis_voice.storage.turns import read_turn

    turn = read_turn(turn_file)
    if language is not None:
        turn = dataclasses.replace(turn, language=language_named(language))
    for path in (turn.audio, *turn.voices.values()):
        check_audio(path)
    with DownloadBar() as bar:
        names = models_needed(engine, model, turn.language)
        folders = [ensure_model(name, functools.partial(bar.show, name)) for name in names]
    referee = load_referee(engine_named(engine), folders, turn.language)
    for warning in enrol_voices(referee, turn):
        print(f"tabulis: {warning}", file=sys.stderr)

    if as_json:
        print(json.dumps({"event": "start"}), flush=True)
    notice = None
    for event in _each_guess_once(replay(referee, turn, realtime=realtime)):
        if line := _for_programs(event) if as_json else _for_people(event, turn):
            print(line, flush=True)
        if referee.notice != notice and (notice := referee.notice):
            print(f"tabulis: {notice}", file=sys.stderr)


def _each_guess_once(events: Iterable[RefereeEvent]) -> Iterator[RefereeEvent]:
    """The game is told again when a guess has become sure."""
    guessed_at_s: dict[int, float] = {}
    for event in events:
        if isinstance(event, TargetGuessed):
            if abs(event.at_s - guessed_at_s.get(event.deal, math.inf)) < _SAME_GUESS_S:
                continue
            guessed_at_s[event.deal] = event.at_s
        yield event


def _for_programs(event: RefereeEvent) -> str | None:
    fields: dict[str, object]
    match event:
        case Flag():
            fields = {
                "event": "flag",
                "card": event.deal,
                "rule": event.rule,
                "heard": event.heard,
                "at": round(event.at_s, 2),
                "card_word": event.card_word,
                "reason": event.reason,
                "speaker_known": event.speaker_known,
            }
        case WordsCounted():
            fields = {"event": "count", "card": event.deal, "words": event.words}
        case TargetGuessed():
            fields = {
                "event": "guess",
                "card": event.deal,
                "at": round(event.at_s, 2),
                "speaker": event.speaker,
            }
        case _:
            return None
    return json.dumps(fields)


def _for_people(event: RefereeEvent, turn: "RecordedTurn") -> str | None:
    card = turn.cards[event.deal].card
    target = in_capitals(card.target, turn.language.code) if card else f"card {event.deal + 1}"
    match event:
        case Flag():
            doubt = "" if event.speaker_known else " (speaker unknown)"
            text = f'  FLAG {event.rule}, "{event.heard}": {event.reason}{doubt}'
        case TargetGuessed():
            text = f"  Correct? {event.speaker or 'Someone'} said the target."
        case LineHeard(final=True) if event.text:
            text = f"{event.speaker or 'someone'}: {event.text}"
        case _:
            return None
    return f"{event.at_s:6.1f} s  {target:<14} {text}"
