"""Finds the child processes of a game that a test started."""

import contextlib

import psutil

from tests.support.waiting import wait_until

RECOGNISER = "--multiprocessing-fork"
CAPTURE = "open"


def child_of(pid, argument):
    """The living child whose command line has `argument`: RECOGNISER or CAPTURE."""

    def find():
        for child in psutil.Process(pid).children():
            with contextlib.suppress(psutil.Error):
                if argument in child.cmdline():
                    return child
        return None

    return wait_until(find)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
