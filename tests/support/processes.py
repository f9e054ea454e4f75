"""Finds the child processes of a game that a test started."""

import contextlib

import psutil

from tests.support.waiting import wait_until


def recogniser_of(pid):
    def find():
        for child in psutil.Process(pid).children():
            with contextlib.suppress(psutil.Error):
                if "--multiprocessing-fork" in child.cmdline():
                    return child
        return None

    return wait_until(find)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
