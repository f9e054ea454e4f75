from types import SimpleNamespace

import numpy as np
import pytest
from typer.testing import CliRunner

from tabulis_voice.cli import build_app, checkup
from tabulis_voice.errors import UserError
from tabulis_voice.hearing.models import runtime
from tests.support.real_game import install_models
from tests.support.speech import ROLL_CALL, say
from tests.support.virtual_microphone import hiss


def doctor(*arguments):
    return CliRunner().invoke(build_app(), ["doctor", *arguments], catch_exceptions=False)


def test_a_working_computer_passes(microphone, monkeypatch):
    install_models("whisper-tiny")
    monkeypatch.setattr(checkup, "LONGEST_USEFUL_DELAY_S", 60)  # A busy test machine must pass too.
    with microphone.playing(np.tile(say(ROLL_CALL), 5)):
        result = doctor("--model", "whisper-tiny")
    assert result.exit_code == 0, result.output
    for line in ("Microphone 0: default", "The level is good", "whisper-tiny is installed", "keeps up"):
        assert line in result.output


@pytest.mark.parametrize(("level", "remedy"), [(0, "Unmute it"), (0.0005, "volume up"), (2, "volume down")])
def test_a_bad_level_and_missing_models_get_their_remedies(microphone, monkeypatch, tmp_path, level, remedy):
    monkeypatch.setenv("TABULIS_CACHE_DIR", str(tmp_path))
    with microphone.playing(hiss(30, level)):
        result = doctor("--model", "whisper-tiny")
    assert result.exit_code == 1
    assert remedy in result.output
    assert "tabulis models download whisper-tiny" in result.output


def test_no_microphone_and_a_folder_that_holds_no_model(microphone, tmp_path):
    microphone.unplug()
    result = doctor("--model", str(tmp_path))
    assert result.exit_code == 1
    assert "No microphone was found" in result.output
    assert "Speech recognition could not start" in result.output


@pytest.mark.parametrize(
    ("delays_s", "passes"), [([0.8, 1.0, 9.0], True), ([3.0, 4.0, 0.5], False), ([], False)]
)
def test_speed_is_judged_by_the_usual_flag(delays_s, passes):
    assert (checkup.judge_speed(delays_s, stepped_down=False).remedy == "") is passes


def test_windows_without_the_visual_cpp_runtime_is_told_so(monkeypatch):
    def load(name):
        raise FileNotFoundError(f"Could not find module '{name}'")

    monkeypatch.setattr(runtime, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(runtime, "ctypes", SimpleNamespace(CDLL=load))
    with pytest.raises(UserError, match=r"Visual C\+\+ Redistributable"):
        doctor()


def test_a_microphone_that_is_off_is_no_problem(monkeypatch, tmp_path):
    monkeypatch.setenv("TABULIS_CACHE_DIR", str(tmp_path))
    assert "switched off, so it is not checked" in doctor("--mic", "off").output
