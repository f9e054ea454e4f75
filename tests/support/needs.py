"""What to do when a test needs something that this computer lacks."""

import os

import pytest


def need(present, what):
    """Skips the test if `present` is false. In CI it fails instead, so that nothing goes untested there."""
    if present:
        return
    if os.environ.get("CI", "").lower() in {"true", "1"}:
        pytest.fail(f"CI lacks {what}", pytrace=False)
    pytest.skip(f"needs {what}")
