"""Run blocks of work side by side. NumPy releases Python's lock while it computes."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar, copy_context
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

from ..arrays import Array, blocks

NUMBERS_AT_ONCE = 2**17  # few enough to stay in the processor's cache
_stop: ContextVar[threading.Event | None] = ContextVar("stop", default=None)
_borrowing, _allowed = threading.Lock(), 1


class BlasController(ThreadpoolController):
    """Passes over the loaded libraries that are plainly no BLAS, which are some two hundred.

    Following their links would take longer than a small search. If threadpoolctl renames this
    method, it finds the same libraries, more slowly.
    """

    def _make_controller_from_path(self, filepath: str) -> None:
        if any(name in filepath.lower() for name in ("blas", "blis", "mkl")):
            super()._make_controller_from_path(filepath)


@cache
def blas() -> ThreadpoolController:
    return BlasController().select(user_api="blas")


@contextmanager
def borrowed_threads() -> Iterator[int]:
    """Hold BLAS to one thread, and say how many it had, which is how many we may use instead.

    The setting belongs to the whole process, and scikit-learn also saves, lowers and restores it.
    If two such spells overlap, the later one saves a 1 and may put it back for good. So we leave
    it alone where it is 1 already, and while the program has threads of its own.
    """
    global _allowed
    with ExitStack() as undo:
        if _borrowing.acquire(blocking=False):
            undo.callback(_borrowing.release)
            counts = (library.num_threads for library in blas().lib_controllers)
            _allowed = min(counts, default=os.cpu_count() or 1)
            if _allowed > 1 and not any(map(is_the_programs, threading.enumerate())):
                undo.enter_context(blas().limit(limits=1))
        yield _allowed


def is_the_programs(thread: threading.Thread) -> bool:
    """Whether the program may search in this thread, besides its main one.

    Jupyter's and joblib's long-lived threads only pass messages, or run while the main one waits.
    """
    background = thread.daemon and thread is not threading.current_thread()
    library = type(thread).__module__.startswith(("ipykernel.", "joblib."))
    return not (thread is threading.main_thread() or background or library)


def each(work: Callable[[Any], Any], parts: Sequence[Any], share: bool = True) -> list[Any]:
    """The result of `work` for every part. An interrupt stops all the threads.

    The threads go to the outermost call that has several parts, unless `share` is false.
    """
    if len(parts) < 2 or not share or _stop.get():
        return [work(part) for part in parts]
    waiting, stop, results = enumerate(parts), threading.Event(), [None] * len(parts)

    def drain() -> None:
        _stop.set(stop)
        for place, part in waiting:
            checkpoint()
            results[place] = work(part)

    with borrowed_threads() as count, ThreadPoolExecutor(count) as pool:
        try:
            # A copy of the context carries NumPy's error state along, and keeps `stop` inside.
            helpers = [pool.submit(copy_context().run, drain) for _ in parts[1:count]]
            copy_context().run(drain)
            for helper in helpers:
                helper.result()
        finally:
            stop.set()
    return results


def by_blocks(work: Callable[..., Any], *tables: Array) -> list[Any]:
    """The result of `work` for each block of rows, given the same rows of every table."""
    parts = blocks(len(tables[0]), NUMBERS_AT_ONCE // tables[0].shape[1])
    return each(lambda part: work(*(table[part] for table in tables)), parts, len(parts) > 8)


def checkpoint() -> None:
    """Called often during a search: give up if the thread that began it has."""
    if (stop := _stop.get()) and stop.is_set():
        raise CancelledError
