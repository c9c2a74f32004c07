"""Stopping on Ctrl-C, SIGTERM or a closed terminal, at a moment when it is safe."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def handled(handler: Callable[[int], None]) -> Iterator[None]:
    """Inside the block, call `handler` for each signal to stop. One that is ignored, as under nohup, stays so."""
    before = {}
    try:
        for number in STOPS if threading.current_thread() is threading.main_thread() else ():
            if (old := signal.getsignal(number)) not in (signal.SIG_IGN, None):
                before[number] = old
                signal.signal(number, lambda number, frame: handler(number))
        yield
    finally:
        for number, old in before.items():
            signal.signal(number, old)


@contextmanager
def deferred() -> Iterator[None]:
    """Let a signal to stop take effect only when the block is over."""
    received: list[int] = []
    try:
        with handled(received.append):
            yield
    finally:
        if received:
            signal.raise_signal(received[0])
