"""Runs a module as a child that ends with its launcher, even a killed one: `python -m ...tether MODULE ARGUMENT...`."""

import os
import runpy
import signal
import sys
from threading import Thread


def _end_with_launcher() -> None:
    # The launcher holds the other end of standard input and never writes to it.
    while os.read(sys.stdin.fileno(), 1):
        pass
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    Thread(target=_end_with_launcher, daemon=True).start()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
