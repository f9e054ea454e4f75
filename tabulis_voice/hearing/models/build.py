"""Turns downloaded files into a model folder.

It runs as a process of its own, so that the memory it takes is given back:
`python -m tabulis_voice.hearing.models.build KIND SOURCE TARGET`.
"""

import io
import os
import shutil
import sys
import zipfile
from pathlib import Path, PurePosixPath

import numpy as np
import psutil

from tabulis_voice.hearing.models.torch_checkpoint import read_checkpoint

MAX_UNPACKED_BYTES = 2_000_000_000
_VOSK_LANDMARK = "final.mdl"


def build_whisper(source: Path, target: Path) -> None:
    from tabulis_voice.hearing.models.whisper_convert import convert_whisper

    convert_whisper(source, target)


def build_voice_encoder(source: Path, target: Path) -> None:
    with zipfile.ZipFile(next(source.glob("*.whl"))) as wheel:
        checkpoint = read_checkpoint(io.BytesIO(wheel.read("resemblyzer/pretrained.pt")))
    np.savez(target / "weights.npz", **checkpoint["model_state"])


def build_vosk(source: Path, target: Path) -> None:
    """Unpacks the archive without the folder that wraps the model."""
    with zipfile.ZipFile(next(source.glob("*.zip"))) as archive:
        members = {PurePosixPath(member.filename): member for member in archive.infolist()}
        if sum(member.file_size for member in members.values()) > MAX_UNPACKED_BYTES:
            raise ValueError("the archive is far too large for this model")
        root = next((path.parent for path in members if path.name == _VOSK_LANDMARK), None)
        if root is None:
            raise ValueError("the archive holds no Vosk model")
        if root.name == "am":  # Older models keep it at the top.
            root = root.parent
        for path, member in members.items():
            if member.is_dir() or not path.is_relative_to(root):
                continue
            destination = (target / path.relative_to(root)).resolve()
            if not destination.is_relative_to(target.resolve()):
                raise ValueError(f"the archive would write outside its folder ({member.filename})")
            destination.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(member) as packed, destination.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)


def keep_as_downloaded(source: Path, target: Path) -> None:
    shutil.copytree(source, target, dirs_exist_ok=True)


_BUILDERS = {"whisper": build_whisper, "vosk": build_vosk, "voice-encoder": build_voice_encoder}

if __name__ == "__main__":
    # A turn may be being refereed meanwhile.
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)
    try:
        _BUILDERS.get(sys.argv[1], keep_as_downloaded)(Path(sys.argv[2]), Path(sys.argv[3]))
    except Exception as error:
        sys.exit(str(error) or type(error).__name__)
