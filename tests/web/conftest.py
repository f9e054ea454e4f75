import pytest

from tests.support.browser import browser, laptop, new_page, server
from tests.support.server import wire_to

__all__ = ["browser", "laptop", "new_page", "server"]


@pytest.fixture
def wire(server):
    """The laptop's page, without a browser."""
    with wire_to(server) as connected:
        yield connected
