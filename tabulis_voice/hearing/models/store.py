"""Keeps models in the user's cache folder, and fetches any that is missing or damaged."""

import contextlib
import errno
import json
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

import filelock

from tabulis_voice.errors import UserError
from tabulis_voice.hearing.models.catalogue import Model, catalogue, find_model
from tabulis_voice.hearing.models.runtime import lacks_visual_cpp
from tabulis_voice.hearing.processes import run_module
from tabulis_voice.language import Text
from tabulis_voice.paths import bundled, cache_dir, rename

Progress = Callable[[float], None]

_RECEIPT = "installed.json"
_RECEIPT_FORMAT = 1
_DOWNLOADED_SHARE = 0.97
_WAIT_S = 0.5


class ModelUnavailable(UserError):
    """A model could not be installed. Trying again later may work, and costs little if `offline`."""

    def __init__(self, problem: str, remedy: str, *, offline: bool = False) -> None:
        super().__init__(f"{problem}. {remedy}")
        self.problem = problem
        self.remedy = remedy
        self.offline = offline


def models_dir() -> Path:
    return cache_dir() / "models"


def own_folder(name: str) -> Path | None:
    """The folder that the user put in models/ or named, which is used as it is."""
    candidates = [bundled("models") / name]
    with contextlib.suppress(OSError, RuntimeError):  # No folder can have this name, or "~" has no home.
        if name not in catalogue():
            candidates.insert(0, Path(name).expanduser())
        return next((folder for folder in candidates if name and folder.is_dir()), None)
    return None


def is_downloaded(name: str) -> bool:
    """Quicker than `is_installed`, because it does not look for damage."""
    return own_folder(name) is not None or (models_dir() / name).is_dir()


def is_installed(name: str) -> bool:
    return own_folder(name) is not None or (name in catalogue() and _is_intact(catalogue()[name]))


def ensure_model(name: str, progress: Progress | None = None) -> Path:
    """The model's folder. Only if it must be fetched is the network used, and `progress` told from 0 to 1."""
    if lacks_visual_cpp():
        raise ModelUnavailable(Text("models.no_visual_cpp"), Text("models.install_visual_cpp"))
    if folder := own_folder(name):
        return folder
    model = find_model(name)
    if not _is_intact(model):
        try:
            _install(model, progress or (lambda share: None))
        except OSError as error:
            cause = Text("models.disk_full") if error.errno == errno.ENOSPC else error.strerror or str(error)
            problem = Text("models.not_saved", model=name, folder=str(models_dir()), cause=cause)
            raise ModelUnavailable(problem, Text("models.make_room")) from None
    return models_dir() / name


def remove_model(name: str) -> bool:
    """Deletes the download, even a partial one, and says whether there was one."""
    model = find_model(name)
    folders = [folder for folder in (models_dir() / name, _work_dir(model)) if folder.exists()]
    try:
        with _locked(model, lambda: None):
            for folder in folders:
                shutil.rmtree(folder)
    except OSError as error:
        raise UserError(f"{name} could not be removed: {error.strerror}") from None
    return bool(folders)


def _work_dir(model: Model) -> Path:
    return models_dir() / f"{model.name}.partial"


def _install(model: Model, progress: Progress) -> None:
    from tabulis_voice.hearing.models.download import ChecksumError, DownloadError, download

    downloads = _work_dir(model) / "downloads"

    def report() -> None:
        with contextlib.suppress(FileNotFoundError):  # Another copy of the game may be moving the files.
            downloaded = sum(path.stat().st_size for path in downloads.iterdir())
            progress(_DOWNLOADED_SHARE * min(1.0, downloaded / model.download_size))

    with _locked(model, report):
        if not _is_intact(model):
            downloads.mkdir(parents=True, exist_ok=True)
            try:
                for file in model.files:
                    report()
                    download(file, downloads, report)
            except DownloadError as error:
                raise ModelUnavailable(
                    Text("models.not_downloaded", model=model.name, cause=error.args[0]),
                    Text("models.connect"),
                    offline=True,
                ) from None
            except ChecksumError as error:
                raise ModelUnavailable(
                    Text("models.damaged", model=model.name, cause=error.args[0]),
                    Text("models.sign_in"),
                ) from None
            _build_into_place(model, downloads, report)
    progress(1.0)


@contextlib.contextmanager
def _locked(model: Model, while_waiting: Callable[[], None]) -> Iterator[None]:
    models_dir().mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(models_dir() / f"{model.name}.lock")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=_WAIT_S)
        except filelock.Timeout:
            while_waiting()
    try:
        yield
    finally:
        lock.release()


def _build_into_place(model: Model, downloads: Path, while_waiting: Callable[[], None]) -> None:
    """The folder appears whole or not at all."""
    built = Path(tempfile.mkdtemp(dir=_work_dir(model)))
    builder = run_module(
        "tabulis_voice.hearing.models.build", [model.kind, str(downloads), str(built)], while_waiting
    )
    if builder.returncode:
        # Files that passed their checksums are worth keeping for the next try.
        shutil.rmtree(built if all(file.sha256 for file in model.files) else _work_dir(model))
        cause = (builder.stderr.strip().splitlines() or [Text("models.stopped")])[-1]
        raise ModelUnavailable(
            Text("models.not_unpacked", model=model.name, cause=cause),
            Text("models.check_disk"),
        )
    files = {path.relative_to(built).as_posix(): _crc32(path) for path in built.rglob("*") if path.is_file()}
    (built / _RECEIPT).write_text(json.dumps({"recipe": _recipe(model), "crc32": files}), encoding="utf-8")
    target = models_dir() / model.name
    if target.exists():
        shutil.rmtree(target)
    rename(built, target)
    shutil.rmtree(_work_dir(model), ignore_errors=True)


def _recipe(model: Model) -> dict[str, object]:
    """What an installed model was made from, and how. If any of it changes, the model is made again."""
    recipe: dict[str, object] = {
        "format": _RECEIPT_FORMAT,
        "from": [file.sha256 or file.name for file in model.files],
    }
    if model.kind == "whisper":
        from tabulis_voice.hearing.models.whisper_convert import LAYOUT_VERSION

        recipe["layout"] = LAYOUT_VERSION
    return recipe


def _is_intact(model: Model) -> bool:
    """Reads every byte, which costs little: the engine is about to read them all anyway."""
    folder = models_dir() / model.name
    try:
        receipt = json.loads((folder / _RECEIPT).read_text(encoding="utf-8"))
        return receipt["recipe"] == _recipe(model) and all(
            _crc32(folder / name) == expected for name, expected in receipt["crc32"].items()
        )
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False


def _crc32(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            checksum = zlib.crc32(chunk, checksum)
    return checksum
