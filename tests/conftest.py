"""Settings that hold for every test."""

import pytest
from hypothesis import HealthCheck, settings

from tests.support.virtual_microphone import VirtualMicrophone

settings.register_profile(
    "repeatable", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


@pytest.fixture(scope="session", autouse=True)
def _private_data_dir_for_wider_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TABULIS_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(autouse=True)
def _private_data_dir(tmp_path_factory, monkeypatch):
    """No test sees the user's games or decks. Downloaded models are shared, being large."""
    monkeypatch.setenv("TABULIS_DATA_DIR", str(tmp_path_factory.mktemp("data")))


@pytest.fixture
def microphone(monkeypatch):
    """A virtual microphone, which is the only input of every process that the test starts."""
    with VirtualMicrophone() as microphone:
        for name, value in microphone.environment.items():
            monkeypatch.setenv(name, value)
        yield microphone
