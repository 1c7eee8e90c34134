"""Putting Ctrl+C off until a moment when stopping is tidy.

Raised at any moment, KeyboardInterrupt can land in a finalizer or an import, where Python
prints a traceback and carries on.
"""

import contextlib
import signal
import threading
from collections.abc import Iterator

EXIT_CODE = 130
_asked = False


def defer() -> list[signal.Signals]:
    """From now on Ctrl+C acts only at `check`. Returns the signals taken over."""
    if threading.current_thread() is not threading.main_thread():
        return []
    stops = (signal.SIGINT, signal.SIGTERM)
    taken = [s for s in stops if signal.getsignal(s) is signal.default_int_handler]
    for number in taken:
        signal.signal(number, _remember)
    return taken


def check() -> None:
    global _asked
    if _asked:
        _asked = False
        raise KeyboardInterrupt


@contextlib.contextmanager
def deferred() -> Iterator[None]:
    taken = defer()
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.default_int_handler)
    if taken:
        check()


def _remember(*_: object) -> None:
    global _asked
    _asked = True
