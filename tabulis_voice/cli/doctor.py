"""`tabulis doctor`: checks the microphone, the models and this computer's speed."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import typer

from tabulis_voice import paths
from tabulis_voice.cli.play import DEMO_TURN, DataDir, Engine, Mic, Model
from tabulis_voice.errors import UserError
from tabulis_voice.hearing.models.runtime import lacks_visual_cpp
from tabulis_voice.hearing.speech.registry import DEFAULT_ENGINE
from tabulis_voice.language import ENGLISH, Language, Text, languages

if TYPE_CHECKING:
    from tabulis_voice.cli.checkup import Finding


def register(app: typer.Typer) -> None:
    app.command()(doctor)


def doctor(
    mic: Mic = None, engine: Engine = DEFAULT_ENGINE, model: Model = None, data_dir: DataDir = None
) -> None:
    """Check the microphone, the models, and whether this computer keeps up."""
    from tabulis_voice.storage.settings import SettingsFile

    if lacks_visual_cpp():  # The other checks could not even be imported.
        raise UserError(f"{Text('models.no_visual_cpp')}. {Text('models.install_visual_cpp')}")
    kept = SettingsFile(paths.data_dir(data_dir)).kept
    code = kept.preferences.language
    language = Language(code) if code in languages() else ENGLISH
    problems = 0
    for finding in _findings(mic or kept.microphone, engine, model, language):
        label, colour = ("PROBLEM", "red") if finding.remedy else ("ok", "green")
        typer.echo(f"{typer.style(label.ljust(8), fg=colour)} {finding.message}")
        if finding.remedy:
            problems += 1
            _say(finding.remedy)
    typer.echo(
        f"\n{problems} to mend. The game can still be played by hand." if problems else "\nAll is well."
    )
    raise typer.Exit(1 if problems else 0)


def _findings(mic: str | None, engine: str, model: str | None, language: Language) -> Iterator["Finding"]:
    from tabulis_voice.cli import checkup
    from tabulis_voice.live.protocol import BROWSER_MICROPHONE, MICROPHONE_OFF
    from tabulis_voice.referee.setup import models_needed

    names = models_needed(engine, model, language)
    if mic == BROWSER_MICROPHONE:
        _say("The browser's microphone is not checked here; watch the level meter on the page.")
    elif mic == MICROPHONE_OFF:
        _say("The microphone is switched off, so it is not checked.")
    else:
        yield from checkup.check_microphone(mic, _say)
    models = [checkup.check_model(name) for name in names]
    yield from models
    if any(finding.remedy for finding in models):
        _say("The speed cannot be checked without the models.")
    elif language != ENGLISH:
        _say("The speed is not checked: the recording for that is in English, and the game is not.")
    else:
        _say("Refereeing a short recording…")
        yield checkup.check_speed(engine, model, DEMO_TURN)


def _say(line: str) -> None:
    typer.echo(f"{'':8} {line}")
