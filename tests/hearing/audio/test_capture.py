"""The capture process, with stand-ins for PortAudio on other systems and for faulty hardware."""

import os
import sys
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from tabulis_voice.hearing.audio import capture
from tabulis_voice.hearing.audio.microphone import Microphone
from tests.support.waiting import wait_until

ARRAY = "Microphone Array (Realtek High Definition Audio)"
USB = "Microphone (USB)"

# As a system does, it mixes the channels itself if it is asked for one.
OPPOSITE_PHASE = """
import numpy as np
from types import SimpleNamespace

PortAudioError = OSError
default = SimpleNamespace(hostapi=0, device=[0, 0])
DEVICE = {"name": "Miswired", "index": 0, "hostapi": 0, "max_input_channels": 2, "default_samplerate": 16000}
query_devices = lambda number=None: [DEVICE] if number is None else DEVICE
check_input_settings = lambda **settings: None

def RawInputStream(samplerate, channels, callback, **_):
    tone = (8000 * np.sin(np.arange(800))).astype("<i2")
    frames = np.c_[tone, -tone] if channels == 2 else 0 * tone
    start = lambda: callback(frames.tobytes(), 800, None, SimpleNamespace(input_overflow=False))
    return SimpleNamespace(samplerate=samplerate, channels=channels, start=start)
"""


def test_a_stereo_microphone_in_opposite_phase_is_heard(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text(OPPOSITE_PHASE, encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    events = []
    with closing(Microphone(None, events.append)) as microphone:
        microphone.start()
        wait_until(lambda: len(events) > 1)
    assert np.abs(events[1].samples).max() == pytest.approx(8000 / 32768, rel=0.01)


@pytest.fixture
def on_windows(monkeypatch):
    monkeypatch.setattr(capture, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))

    def devices(*names):
        listed = [(api, name if api else name[:31]) for api in range(4) for name in names]
        found = [
            {"index": index, "hostapi": api, "name": name, "max_input_channels": int(name != "Speakers")}
            for index, (api, name) in enumerate(listed)
        ]
        portaudio = SimpleNamespace(query_devices=lambda: found, default=SimpleNamespace(hostapi=0))
        return capture._input_devices(portaudio)

    return devices


def test_windows_lists_each_microphone_once_under_a_name_that_lasts(on_windows):
    assert on_windows(ARRAY, USB, USB) == {ARRAY[:31]: 0, USB: 1, f"{USB} (2)": 2}
    assert on_windows("Speakers", USB, USB) == {USB: 1, f"{USB} (2)": 2}
    assert on_windows(USB, USB) == {USB: 0, f"{USB} (2)": 1}


@pytest.mark.parametrize(
    ("saved", "number"), [(ARRAY, 1), (f"{ARRAY} (9)", 1), (f"{USB} (7)", 2), ("Yeti", None)]
)
def test_a_choice_that_an_earlier_release_saved_is_still_found(on_windows, saved, number):
    assert capture.find_device(saved, on_windows("Speakers", ARRAY, USB)) == number
