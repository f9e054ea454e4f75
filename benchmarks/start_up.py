"""Times a warm start of the game: until its page is served, and until it listens to a virtual microphone.

From the checkout, on Linux: uv run python -m benchmarks.start_up
"""

import os
import statistics
import tempfile
import time
from urllib.request import ProxyHandler, build_opener

from tests.support.server import running_command, wire_to
from tests.support.virtual_microphone import VirtualMicrophone

_STARTS = 5


def time_start(environment: dict[str, str]) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        began = time.monotonic()
        with running_command("--port", 0, "--data-dir", folder, env=environment) as server:
            build_opener(ProxyHandler({})).open(server.url).close()
            page_s = time.monotonic() - began
            with wire_to(server) as wire:
                wire.until(lambda: wire.view["hearing"]["listening"])
            return page_s, time.monotonic() - began


def main() -> None:
    with VirtualMicrophone() as microphone:
        _cold, *warm = (time_start(os.environ | microphone.environment) for _ in range(1 + _STARTS))
    for name, times_s in zip(("Page served", "Listening"), zip(*warm, strict=True), strict=True):
        print(f"{name}: {statistics.median(times_s):.1f} s at the median, {max(times_s):.1f} s at worst")


if __name__ == "__main__":
    main()
