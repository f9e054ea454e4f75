"""Runs a Python module as a process of its own."""

import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence

_WAIT_S = 0.5


def module_command(module: str, arguments: Sequence[str]) -> list[str]:
    # -P: files in the user's current folder must not stand in for libraries.
    return [sys.executable, "-P", "-m", module, *arguments]


def run_module(
    module: str,
    arguments: Sequence[str],
    while_waiting: Callable[[], None],
    environment: Mapping[str, str] | None = None,
) -> subprocess.CompletedProcess[str]:
    """Waits for the module to end, calling `while_waiting` twice a second, and returns what it printed."""
    command = module_command(module, arguments)
    with subprocess.Popen(
        command,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    ) as process:
        while True:
            try:
                output, complaints = process.communicate(timeout=_WAIT_S)
            except subprocess.TimeoutExpired:
                while_waiting()
            else:
                return subprocess.CompletedProcess(command, process.returncode, output, complaints)
