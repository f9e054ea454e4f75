"""Reads a Whisper model that is stored as CTranslate2 stores it."""

import json
import struct
from pathlib import Path
from typing import BinaryIO

import numpy as np

from tabulis_voice.hearing.graph import quantised

_TYPES = (np.float32, np.int8, np.int16, np.int32, np.float16)


class Weights:
    """Each array is read from the file when it is asked for, so that memory never holds two whole models."""

    def __init__(self, folder: Path) -> None:
        self.config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self._path = folder / "model.bin"
        self._places: dict[str, tuple[int, list[int], type]] = {}
        with self._path.open("rb") as file:
            _format, kind, _revision = _number(file, "I"), _name(file), _number(file, "I")
            if kind != "WhisperSpec":
                raise ValueError("it holds another kind of model")
            for _ in range(_number(file, "I")):
                name, shape = _name(file), [_number(file, "I") for _ in range(_number(file, "B"))]
                dtype, size = _TYPES[_number(file, "B")], _number(file, "I")
                self._places[name] = (file.tell(), shape, dtype)
                file.seek(size, 1)
            for _ in range(_number(file, "I")):
                alias, name = _name(file), _name(file)
                self._places[alias] = self._places[name]

    def layers(self, stack: str) -> list[str]:
        count = sum(name.startswith(stack) and name.endswith("ffn/layer_norm/gamma") for name in self._places)
        return [f"{stack}/layer_{index}" for index in range(count)]

    def floats(self, name: str) -> np.ndarray:
        array = self._stored(name).astype(np.float32)
        return np.asarray(
            (array.T / self._stored(f"{name}_scale")).T if f"{name}_scale" in self._places else array
        )

    def quantised(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """A matrix in int8, and the size of a step in each of its rows."""
        if (stored := self._stored(name)).dtype == np.int8:
            return stored, 1 / self.floats(f"{name}_scale")
        return quantised(self.floats(name))

    def _stored(self, name: str) -> np.ndarray:
        offset, shape, dtype = self._places[name]
        return np.fromfile(self._path, dtype, int(np.prod(shape)), offset=offset).reshape(shape)


def _number(file: BinaryIO, code: str) -> int:
    return int(struct.unpack(code, file.read(struct.calcsize(code)))[0])


def _name(file: BinaryIO) -> str:
    return file.read(_number(file, "H"))[:-1].decode()
