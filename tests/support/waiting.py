"""Waiting for something that another thread or process does."""

import time


def wait_until(condition, timeout_s=60):
    """Returns the condition's first true value. The limit is generous, for busy machines."""
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value
