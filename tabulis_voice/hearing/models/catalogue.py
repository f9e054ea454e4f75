"""The models that can be downloaded, as listed in models/catalogue.toml."""

import functools
import tomllib
from dataclasses import dataclass

from tabulis_voice.errors import UserError
from tabulis_voice.paths import bundled


@dataclass(frozen=True)
class ModelFile:
    name: str
    size: int
    """In bytes. Exact only where there is a checksum."""
    sha256: str | None = None
    url: str | None = None
    hub: str | None = None
    revision: str = "main"
    package: str | None = None


@dataclass(frozen=True)
class Model:
    name: str
    kind: str
    """An engine's name, or `voice-encoder`."""
    about: str
    maker: str
    licence: str
    files: tuple[ModelFile, ...]
    language: str | None = None
    """The code of the only language that it hears, if it has just one."""

    @property
    def download_size(self) -> int:
        return sum(file.size for file in self.files)


@functools.cache
def catalogue() -> dict[str, Model]:
    entries = tomllib.loads((bundled("models") / "catalogue.toml").read_text(encoding="utf-8"))
    return {
        name: Model(name=name, **entry | {"files": tuple(ModelFile(**file) for file in entry["files"])})
        for name, entry in entries.items()
    }


def find_model(name: str) -> Model:
    if name not in catalogue():
        raise UserError(f"there is no model called '{name}'; the models are {', '.join(catalogue())}")
    return catalogue()[name]
