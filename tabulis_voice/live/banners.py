"""What players are told when hearing goes wrong."""

import sys

from tabulis_voice import paths
from tabulis_voice.banner import Banner
from tabulis_voice.hearing.audio.capture import Greeting
from tabulis_voice.hearing.audio.input_health import InputFault
from tabulis_voice.language import Text

_PERMISSION = Text(f"banners.permission.{sys.platform if sys.platform in ('darwin', 'win32') else 'other'}")

INPUT_FAULTS = {fault: Banner.of(fault, permission=_PERMISSION) for fault in InputFault}
MICROPHONE_LOST = Banner.of("microphone-lost")
BROWSER_STOPPED = Banner.of("browser-stopped")
RECOGNISER_CRASHED = Banner.of("crashed", "recogniser")
RECOGNISER_HUNG = Banner.of("hung", "recogniser")


def microphone_problem(greeting: Greeting, choice: str | None) -> Banner:
    values = {"choice": choice, "cause": greeting.detail, "permission": _PERMISSION}
    return Banner.of(greeting.problem, "no-microphone", **values)


def cannot_start(error: Exception) -> Banner:
    cause = str(error) or type(error).__name__
    return Banner.of("cannot_start", "recogniser", cause=cause, command=paths.command("doctor"))
