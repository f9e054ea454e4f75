#!/usr/bin/env python3
"""Starts Tabulis Voice on a computer that has only Python.

    python3 start.py [ARGUMENTS]         runs `tabulis ARGUMENTS`
    python3 start.py test [ARGUMENTS]    runs `pytest ARGUMENTS`

The first run installs the libraries into .start/ beside this file. Later runs need no network.
This file uses only the standard library, and syntax that old Pythons can read.
"""

from __future__ import annotations

import contextlib
import json
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
import venv
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = (3, 14)
NEWEST_ON_OLDER_MACS = (3, 13)
PIP_ZIPAPP_URL = "https://bootstrap.pypa.io/pip/pip.pyz"


def python_in(home: Path) -> str:
    return str(home / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def succeeds(*command: str, cwd: Path | None = None) -> bool:
    try:
        return subprocess.run(command, cwd=cwd, capture_output=True).returncode == 0
    except OSError:
        return False


def find_pip(home: Path) -> list[str]:
    """Python's own pip, or else pip's zip application: Debian and Ubuntu ship Python without ensurepip."""
    python = python_in(home)
    if succeeds(python, "-m", "pip", "--version") or succeeds(python, "-m", "ensurepip"):
        return [python, "-m", "pip"]
    zipapp = home / "pip.pyz"
    with contextlib.suppress(OSError), urllib.request.urlopen(PIP_ZIPAPP_URL, timeout=30) as response:
        zipapp.write_bytes(response.read())
    if not succeeds(python, str(zipapp), "--version"):
        sys.exit(
            "This Python has no pip, and none could be fetched. Connect to the internet, or install pip "
            "(on Debian and Ubuntu: sudo apt install python3-venv), and start again."
        )
    return [python, str(zipapp)]


def install(home: Path, requirements: list[str]) -> None:
    options = ["--prefer-binary", "--no-user", "--disable-pip-version-check"]
    if subprocess.run([*find_pip(home), "install", *options, *requirements], stdout=sys.stderr).returncode:
        sys.exit(
            "The libraries could not be installed; the cause is above. The first start needs the internet."
        )


def read_stamp(stamp: Path) -> dict[str, object]:
    try:
        return dict(json.loads(stamp.read_text(encoding="utf-8")))
    except (OSError, ValueError):
        return {}


def prepare(home: Path, *, for_tests: bool) -> None:
    """Installs whatever is missing. The stamp is written last, so an interrupted install is done again."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    test_tools = project["dependency-groups"]["dev"] if for_tests else []
    wanted = {"root": str(ROOT), "libraries": project["project"]["dependencies"]}
    if for_tests:
        wanted["test_tools"] = test_tools
    stamp = home / "installed.json"
    # An upgrade of Python or a move of this folder leaves the old environment unusable.
    installed = read_stamp(stamp) if succeeds(python_in(home), "-c", "import tabulis_voice", cwd=home) else {}
    if all(installed.get(key) == value for key, value in wanted.items()):
        return
    print("Installing the libraries. This happens once, and takes a minute or two.", file=sys.stderr)
    if installed.get("root") != str(ROOT):
        venv.EnvBuilder(clear=True, symlinks=os.name != "nt").create(home)
        (home / ".gitignore").write_text("*\n", encoding="utf-8")
        installed = {}
    install(home, ["--editable", str(ROOT), *test_tools])
    stamp.write_text(json.dumps({**installed, **wanted}), encoding="utf-8")


@contextlib.contextmanager
def one_at_a_time() -> Iterator[None]:
    """A second start would otherwise empty the folder that the first is installing into."""
    with Path(__file__).open("rb") as this_file:
        if sys.platform != "win32":
            import fcntl

            with contextlib.suppress(OSError):  # Some network drives have no locks.
                fcntl.flock(this_file, fcntl.LOCK_EX)
        yield


def hand_over(command: list[str]) -> None:
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl-C reaches both, and this one waits for the other to finish.
    process = subprocess.Popen(command)
    while True:
        try:
            sys.exit(process.wait())
        except KeyboardInterrupt:
            continue


def why_unsuitable() -> str:
    """Empty if every library comes ready-built for this Python. See .ci/check-wheels."""
    newest, build, mac = NEWEST_PYTHON, sysconfig.get_platform(), platform.mac_ver()[0]
    if mac and (platform.machine() != "arm64" or int(mac.split(".")[0]) < 14):
        newest = NEWEST_ON_OLDER_MACS
    usual = "Python {}.{}".format(*newest)
    if build in ("win-arm64", "win32"):
        return (
            "Tabulis Voice needs the x64 build of Python, which runs on Arm computers too. "
            f'Install {usual} with the "Windows installer (64-bit)" from python.org, and start again.'
        )
    if not OLDEST_PYTHON <= sys.version_info[:2] <= newest:
        return (
            "On this computer Tabulis Voice needs Python {}.{} to {}.{}, ".format(*OLDEST_PYTHON, *newest)
            + f"and this is {sys.version.split()[0]}. Install {usual} beside it, and start again."
        )
    if sys.maxsize < 2**32 or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return f"Tabulis Voice needs the usual 64-bit build of {usual}, not a 32-bit or free-threaded one."
    return ""


def hand_over_to_suitable_python() -> None:
    probe = "import start; raise SystemExit(start.why_unsuitable() or 0)"
    for minor in range(NEWEST_PYTHON[1], OLDEST_PYTHON[1] - 1, -1):
        for name, *options in ([f"python3.{minor}"], ["py", f"-V:3.{minor}"]):
            python = shutil.which(name)
            if python and succeeds(python, *options, "-B", "-c", probe, cwd=ROOT):
                hand_over([python, *options, *sys.argv])
    sys.exit(why_unsuitable())


def main(arguments: list[str]) -> None:
    if why_unsuitable():
        hand_over_to_suitable_python()
    home = ROOT / ".start"
    for_tests = arguments[:1] == ["test"]
    try:
        with one_at_a_time():
            prepare(home, for_tests=for_tests)
    except OSError as error:
        sys.exit(f"The libraries could not be installed in {home}: {error.strerror or error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. Start again to finish installing.")
    if for_tests:
        os.chdir(ROOT)
        hand_over([python_in(home), "-m", "pytest", *arguments[1:]])
    hand_over([python_in(home), "-P", "-m", "tabulis_voice", *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
