"""A recorded turn on disk: turn.json, with its audio beside it."""

import json
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from tabulis_voice.cards.card import Card
from tabulis_voice.errors import UserError
from tabulis_voice.hearing.audio.samples import Samples, to_flac
from tabulis_voice.language import ENGLISH, Language, Text, languages
from tabulis_voice.modes import MODES, known_rules, ruleset_of
from tabulis_voice.referee.events import CardInPlay
from tabulis_voice.referee.recorded_turn import RecordedTurn, Showing
from tabulis_voice.rules import DEFAULT_WORD_LIMIT, HouseRules
from tabulis_voice.storage.files import write_atomically

TURN_FORMAT = 1
_LARGEST_FILE_BYTES = 5_000_000

_Filled = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]


def _one_of(known: Callable[[], Iterable[str]]) -> AfterValidator:
    def find(name: str) -> str:
        for each in known():
            if each == name:
                return each
        raise ValueError(f"choose {', '.join(known())}")

    return AfterValidator(find)


class _CardEntry(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    at: float = Field(ge=0, le=1_000_000)
    target: _Filled | None = None
    taboo: list[str] | None = None
    from_box: bool = False
    hidden: bool = False
    resumes: int | None = Field(default=None, ge=0)


class _TurnFile(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    mode: Annotated[str, _one_of(lambda: MODES)]
    audio: _Filled
    clue_giver: str
    voices: dict[str, _Filled] | None = None
    cards: list[_CardEntry] = Field(min_length=1)
    word_limit: int | None = Field(default=DEFAULT_WORD_LIMIT, ge=0)
    rules_off: frozenset[Annotated[str, _one_of(known_rules)]] = frozenset()
    allowed_words: frozenset[str] = frozenset()
    learn_voice: bool = False
    language: Annotated[str, _one_of(languages)] = ENGLISH.code


def read_turn(path: Path) -> RecordedTurn:
    try:
        file = _TurnFile.model_validate(_read_object(path))
    except ValidationError as error:
        problem = error.errors()[0]
        where = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in problem["loc"])
        raise UserError(
            f"{path}: {where.lstrip('.')}: {problem['msg'].removeprefix('Value error, ')}"
        ) from None
    return RecordedTurn(
        mode=file.mode,
        audio=path.parent / file.audio,
        clue_giver=file.clue_giver,
        voices={player: path.parent / name for player, name in (file.voices or {}).items()},
        cards=_showings(file.cards, path),
        word_limit=file.word_limit,
        house_rules=HouseRules(file.rules_off, file.allowed_words),
        learn_voice=file.learn_voice,
        language=Language(file.language),
    )


def _read_object(path: Path) -> dict[str, object]:
    try:
        if path.stat().st_size > _LARGEST_FILE_BYTES:
            raise UserError(f"{path}: over 5 MB, so not a turn file; name the turn's .json file")
        content = path.read_bytes()
        if not content.strip():
            raise UserError(f"{path}: the file is empty")
        value = json.loads(content)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    except json.JSONDecodeError as error:
        raise UserError(f"{path}: not valid JSON at line {error.lineno}: {error.msg}") from None
    except (ValueError, RecursionError):
        raise UserError(f"{path}: not JSON text in UTF-8; name the turn's .json file") from None
    if not isinstance(value, dict):
        raise UserError(f"{path}: a turn file holds one JSON object, with mode, audio, clue_giver and cards")
    if value.get("format", TURN_FORMAT) != TURN_FORMAT:
        raise UserError(f"{path}: format {value['format']!r} is unknown here; update Tabulis Voice")
    return value


def _showings(entries: list[_CardEntry], path: Path) -> tuple[Showing, ...]:
    showings: list[Showing] = []
    for index, entry in enumerate(entries):
        where = f"{path}: cards[{index}]"
        if showings and entry.at < showings[-1].at_s:
            raise UserError(f"{where}: shown at {entry.at} s, before the card above it")
        if entry.hidden:
            showings.append(Showing(entry.at, None, index))
        elif entry.resumes is not None:
            if entry.resumes >= index or showings[entry.resumes].hidden:
                raise UserError(f"{where}: resumes {entry.resumes}, which is not an earlier card")
            showings.append(replace(showings[entry.resumes], at_s=entry.at))
        elif entry.from_box:
            showings.append(Showing(entry.at, None, index, from_box=True))
        elif entry.target is None:
            raise UserError(f"{where}: there is no target")
        else:
            taboo = tuple(word.strip() for word in entry.taboo or () if word.strip())
            showings.append(Showing(entry.at, Card(entry.target, taboo), index))
    return tuple(showings)


def write_turn(
    folder: Path,
    audio: Samples,
    showings: Sequence[tuple[float, CardInPlay | None]],
    voices: Mapping[str, Samples],
    decisions: Sequence[dict[str, object]],
) -> Path:
    """Returns the turn's file. If `folder` exists, a numbered one beside it is used."""
    plays = [play for _, play in showings if play]
    first, house_rules = plays[0], plays[-1].house_rules
    # Names can hold anything, so files are numbered instead.
    voice_files = {player: f"voice-{number}.flac" for number, player in enumerate(voices, 1)}
    turn = {
        "format": TURN_FORMAT,
        "mode": ruleset_of(first.mode).mode,
        "language": first.language.code,
        "audio": "table.flac",
        "clue_giver": first.clue_giver,
        "word_limit": first.word_limit,
        "rules_off": sorted(house_rules.rules_off),
        "allowed_words": sorted(house_rules.allowed_words),
        "learn_voice": first.learn_voice,
        "cards": _entries(showings),
        "voices": voice_files,
        "decisions": list(decisions),
    }
    files = {voice_files[player]: to_flac(samples) for player, samples in voices.items()}
    files |= {"table.flac": to_flac(audio), "turn.json": json.dumps(turn, indent=2).encode()}
    choices = chain([folder], (folder.with_name(f"{folder.name}-{number}") for number in count(2)))
    folder = next(choice for choice in choices if not choice.exists())
    try:
        for name, content in files.items():
            write_atomically(folder / name, content)
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise UserError(Text("saving.turn_not_saved", folder=str(folder), cause=error.strerror)) from None
    return folder / "turn.json"


def _entries(showings: Sequence[tuple[float, CardInPlay | None]]) -> list[dict[str, object]]:
    cards: list[dict[str, object]] = []
    first_entries: dict[int, int] = {}
    previous: CardInPlay | None = None
    for at, play in showings:
        if play is None:
            cards.append({"at": at, "hidden": True})
        elif previous is None or play.deal != previous.deal:
            resumes = {"resumes": first_entries[play.deal]} if play.deal in first_entries else {}
            first_entries.setdefault(play.deal, len(cards))
            card = play.card
            words = {"target": card.target, "taboo": list(card.taboo)} if card else {"from_box": True}
            cards.append({"at": at, **words, **resumes})
        previous = play
    return cards
