"""start.py, with a tiny stand-in for the libraries so that nothing is fetched from an index."""

import importlib.util
import shutil
import subprocess
import sys
import time
import venv
import zipapp
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pip
import pytest

import start
from tests.support.file_server import FileServer
from tests.support.needs import need


@pytest.fixture(autouse=True)
def no_outside_libraries(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)


@pytest.fixture
def home(tmp_path):
    """An environment without pip, as Debian's Python makes it."""
    venv.create(tmp_path / "home", symlinks=sys.platform != "win32")
    return tmp_path / "home"


@pytest.fixture
def wheel(tmp_path):
    path = tmp_path / "tiny-1-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("tabulis_voice.py", "")
        archive.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1\n")
        archive.writestr(
            "tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        archive.writestr("tiny-1.dist-info/RECORD", "")
    return path


def is_installed(home):
    return start.succeeds(start.python_in(home), "-c", "import tabulis_voice", cwd=home)


def test_installs_with_the_pip_that_comes_with_python(home, wheel):
    need(importlib.util.find_spec("ensurepip"), "a Python with ensurepip")
    assert not is_installed(home)
    start.install(home, ["--no-index", str(wheel)])
    assert is_installed(home)


def test_a_python_without_ensurepip_downloads_pip(home, wheel, tmp_path, monkeypatch):
    shutil.copytree(Path(pip.__file__).parent, tmp_path / "app/pip", ignore=shutil.ignore_patterns("*.pyc"))
    zipapp.create_archive(tmp_path / "app", tmp_path / "pip.pyz", main="pip._internal.cli.main:main")
    succeeds = start.succeeds
    monkeypatch.setattr(
        start, "succeeds", lambda *words, **options: "ensurepip" not in words and succeeds(*words, **options)
    )
    with FileServer({"pip.pyz": tmp_path / "pip.pyz"}) as server:
        monkeypatch.setattr(start, "PIP_ZIPAPP_URL", f"{server.url}/pip.pyz")
        server.online = False
        with pytest.raises(SystemExit, match="Connect to the internet"):
            start.install(home, ["--no-index", str(wheel)])
        server.online = True
        start.install(home, ["--no-index", str(wheel)])
    assert is_installed(home)


def test_installs_only_when_something_is_missing(tmp_path, wheel, monkeypatch):
    home, installs = tmp_path / "home", []

    def install(home, requirements):
        installs.append(requirements)
        where = "import sysconfig; print(sysconfig.get_path('purelib'), end='')"
        zipfile.ZipFile(wheel).extractall(
            subprocess.check_output([start.python_in(home), "-c", where], text=True)
        )

    monkeypatch.setattr(start, "install", install)
    for for_tests, expected in [(False, 1), (False, 1), (True, 2), (False, 2), (True, 2)]:
        start.prepare(home, for_tests=for_tests)
        assert len(installs) == expected
    assert ["pytest" in " ".join(requirements[2:]) for requirements in installs] == [False, True]
    Path(start.python_in(home)).unlink()
    start.prepare(home, for_tests=False)
    assert len(installs) == 3
    assert is_installed(home)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no flock")
def test_two_first_starts_at_once_install_one_after_the_other(monkeypatch):
    steps = []

    def prepare(home, *, for_tests):
        steps.append("begin")
        time.sleep(0.2)
        steps.append("end")

    monkeypatch.setattr(start, "prepare", prepare)
    monkeypatch.setattr(start, "hand_over", lambda command: None)
    with ThreadPoolExecutor() as pool:
        list(pool.map(start.main, [[], []]))
    assert steps == ["begin", "end", "begin", "end"]


@pytest.mark.parametrize(
    ("version", "build", "mac", "machine", "advice"),
    [
        ((3, 14), "linux-x86_64", "", "x86_64", ""),
        ((3, 14), "win-amd64", "", "ARM64", ""),
        ((3, 14), "macosx-11-universal2", "15.1", "arm64", ""),
        ((3, 10), "linux-x86_64", "", "x86_64", "needs Python 3.11 to 3.14"),
        ((3, 15), "linux-x86_64", "", "x86_64", "Install Python 3.14"),
        ((3, 14), "macosx-11-universal2", "13.6", "arm64", "Install Python 3.13"),
        ((3, 14), "macosx-11-universal2", "15.1", "x86_64", "Install Python 3.13"),
        ((3, 13), "win-arm64", "", "ARM64", "x64 build"),
    ],
)
def test_a_python_without_wheels_is_named_before_anything_is_installed(
    version, build, mac, machine, advice, monkeypatch
):
    steps = []
    system = SimpleNamespace(**vars(sys) | {"version_info": version, "exit": steps.append})
    monkeypatch.setattr(start, "sys", system)
    monkeypatch.setattr(start, "platform", SimpleNamespace(mac_ver=lambda: (mac,), machine=lambda: machine))
    monkeypatch.setattr(start.sysconfig, "get_platform", lambda: build)
    monkeypatch.setattr(start.shutil, "which", lambda name: None)
    monkeypatch.setattr(start, "prepare", lambda home, for_tests: steps.append("installed"))
    monkeypatch.setattr(start, "hand_over", lambda command: None)
    start.main([])
    assert (advice or "installed") in steps[0]


def test_a_suitable_python_beside_an_unsuitable_one_takes_over(monkeypatch):
    monkeypatch.setattr(start, "why_unsuitable", lambda: "Too new.")
    monkeypatch.setattr(start.shutil, "which", {"python3.12": sys.executable}.get)
    monkeypatch.setattr(start, "hand_over", lambda command: sys.exit(command[0]))
    with pytest.raises(SystemExit) as stop:
        start.main([])
    assert stop.value.code == sys.executable
