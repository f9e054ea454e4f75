"""The process that holds the microphone. Its arguments are `list`, or `open [DEVICE]`.

PortAudio reads its list of devices only once, and can hang or abort when a device is pulled out. In a process
of its own that harms nothing, and starting another is a complete re-initialisation.

It prints one line of JSON, a `Greeting`. Blocks of 16-bit audio follow, each after a BLOCK_HEADER.
"""

import dataclasses
import faulthandler
import itertools
import json
import queue
import re
import struct
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

BLOCK_HEADER = struct.Struct("<?I")
"""Whether input was lost before this block, and the block's size in bytes."""

_BLOCKS_PER_S = 20
# Bluetooth headsets take a while to open, and macOS may be asking for permission.
_OPENING_S = 12
_STALL_S = 3
_MME_NAME_LENGTH = 31


@dataclass(frozen=True)
class Greeting:
    devices: dict[str, int] = field(default_factory=dict)
    """The input devices' names and numbers."""
    name: str = ""
    rate_hz: int = 0
    channels: int = 0
    problem: str = ""
    """`no-portaudio`, `no-device`, `not-found` or `cannot-open`; empty if all is well."""
    detail: str = ""


def find_device(choice: str, devices: dict[str, int]) -> int | None:
    """The device with this name, or this number, or else the first with this as part of its name."""
    if choice in devices:
        return devices[choice]
    if choice.isdecimal():
        return int(choice) if int(choice) in devices.values() else None
    # An earlier release saved Windows' other names too: with a number added, or not cut to 31 letters.
    wanted = choice.casefold()
    parts = (name for name in devices if wanted in name.casefold())
    longer = (name for name in devices if _is_longer_name(wanted, name.casefold()))
    return next((devices[name] for name in (*parts, *longer)), None)


def _is_longer_name(saved: str, name: str) -> bool:
    is_cut = len(name) >= _MME_NAME_LENGTH - 1 and saved.startswith(name)
    return is_cut or (sys.platform == "win32" and re.sub(r" \(\d+\)$", "", saved) == name)


def _input_devices(sounddevice: Any) -> dict[str, int]:
    inputs = [device for device in sounddevice.query_devices() if device["max_input_channels"] > 0]
    inputs.sort(key=lambda device: device["hostapi"] != sounddevice.default.hostapi)
    if sys.platform == "win32":  # It lists every device once for each of its four audio systems.
        inputs = [device for device in inputs if device["hostapi"] == inputs[0]["hostapi"]]
    devices: dict[str, int] = {}
    seen: Counter[str] = Counter()
    for device in inputs:
        # Twins are told apart by their order, because the numbers shift when other devices come and go.
        seen[name := device["name"]] += 1
        devices[name if seen[name] == 1 else f"{name} ({seen[name]})"] = device["index"]
    return devices


def _greet(greeting: Greeting) -> None:
    print(json.dumps(dataclasses.asdict(greeting)), flush=True)


def _exit_unless_called_again_within(seconds: float) -> None:
    """The watchdog. faulthandler's timer fires even while Python is stuck inside PortAudio."""
    faulthandler.dump_traceback_later(seconds, exit=True)


def _open_stream(sounddevice: Any, number: int, blocks: queue.SimpleQueue[bytes]) -> Any:
    def queue_block(data: Any, _frames: int, _time: Any, status: Any) -> None:
        blocks.put(BLOCK_HEADER.pack(status.input_overflow, len(data)) + bytes(data))

    device = sounddevice.query_devices(number)
    rate_hz = round(device["default_samplerate"])
    settings = {"device": number, "samplerate": rate_hz, "dtype": "int16"}
    # Stereo is preferred, because the system's own mix of two channels in opposite phase is silence.
    for channels in (min(2, device["max_input_channels"]), 1, device["max_input_channels"]):
        with suppress(sounddevice.PortAudioError):
            sounddevice.check_input_settings(**settings, channels=channels)
            break
    stream = sounddevice.RawInputStream(
        **settings, channels=channels, blocksize=rate_hz // _BLOCKS_PER_S, callback=queue_block
    )
    stream.start()
    return stream


def _capture(sounddevice: Any, devices: dict[str, int], choice: str) -> None:
    names = {number: name for name, number in devices.items()}
    default = sounddevice.default.device[0]
    usual = default if default in names else next(iter(names))
    number = find_device(choice, devices) if choice else usual
    if number is None:
        _greet(Greeting(devices, problem="not-found"))
        return
    blocks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    try:
        stream = _open_stream(sounddevice, number, blocks)
    except sounddevice.PortAudioError as error:
        _greet(Greeting(devices, names[number], problem="cannot-open", detail=str(error.args[0])))
        return
    _greet(Greeting(devices, names[number], round(stream.samplerate), stream.channels))
    for count in itertools.count():  # Until the watchdog fires, or the pipe breaks because the game has gone.
        sys.stdout.buffer.write(blocks.get())
        sys.stdout.buffer.flush()
        if count % (_BLOCKS_PER_S // 2) == 0:  # Each call starts a thread.
            _exit_unless_called_again_within(_STALL_S)


def main(action: str, choice: str = "") -> None:
    _exit_unless_called_again_within(_OPENING_S)
    try:
        import sounddevice
    except Exception as error:  # OSError without the library; sounddevice's own error if it cannot start.
        _greet(Greeting(problem="no-portaudio" if isinstance(error, OSError) else "no-device"))
        return
    devices = _input_devices(sounddevice)
    if not devices:
        _greet(Greeting(problem="no-device"))
    elif action == "list":
        _greet(Greeting(devices))
    else:
        _capture(sounddevice, devices, choice)


if __name__ == "__main__":
    main(*sys.argv[1:])
