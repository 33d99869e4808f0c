"""Stop a student's endless loop, with no signal and no thread, so that it works everywhere."""

import math
import os
import sys
import tracemalloc
import weakref
from dis import opmap
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from time import monotonic, process_time
from traceback import clear_frames, walk_stack
from types import FrameType
from typing import Any

MEMORY = 400 * 2**20  # bytes by which a block may grow
PAUSE = 0.01  # seconds between two readings of time and memory
JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])
PYTHON, KNNLIB = Path(weakref.__file__).parent, Path(__file__).parents[2]


class TooSlow(BaseException):
    """The code ran for too long, or kept growing. `except Exception` does not catch this."""


class time_limit:
    """Raise TooSlow in a `with` block that has computed for this long, or has grown by 400 MB.

    Python calls `on_line` before each of the student's own lines. A library call, such as
    `sum(itertools.count())`, is never interrupted.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds, self.spent, self.least_memory = seconds, 0.0, math.inf

    def __enter__(self) -> None:
        self.caller, self.is_open = sys._getframe(1), True
        self.before = sys.gettrace(), self.caller.f_trace, tracemalloc.is_tracing()
        self.wall, self.processor = monotonic(), process_time()
        self.watch()

    def __exit__(self, _: Any, error: BaseException | None, traceback: Any) -> None:
        self.is_open = False
        debugger, self.caller.f_trace, was_tracing_memory = self.before
        sys.settrace(debugger)
        if not was_tracing_memory:
            tracemalloc.stop()
        if isinstance(error, TooSlow):
            clear_frames(traceback)  # frees whatever the loop piled up

    def watch(self) -> None:
        """Trace new calls, and those under way inside the block."""
        if self.is_open:
            for frame, _ in walk_stack(sys._getframe()):
                frame.f_trace = self.on_call(frame)
                if frame is self.caller:
                    break
            sys.settrace(self.on_call)

    def on_call(self, frame: FrameType, *_: Any) -> Any:
        if is_library(frame.f_code.co_filename):
            return None
        # In Python 3.11, `while True: pass` starts no new line.
        frame.f_trace_opcodes = JUMP_TO_ITSELF in frame.f_code.co_code
        return self.on_line

    def on_line(self, frame: FrameType, event: str, _: Any) -> Any:
        if monotonic() - self.wall > PAUSE and event in ("line", "opcode") and self.is_open:
            self.measure()
        return self.on_line

    def measure(self) -> None:
        memory = memory_used()
        self.least_memory = min(self.least_memory, memory)
        wall, processor = monotonic() - self.wall, process_time() - self.processor
        # Waiting for a busy processor counts for little. So does one long step, such as an import.
        self.spent += min(max(processor, wall / 20), wall, self.seconds / 10)
        if self.spent > self.seconds:
            raise self.stop("The code was still running, so it was stopped.")
        if memory - self.least_memory > MEMORY:
            raise self.stop("The code kept filling memory, so it was stopped.")
        self.wall, self.processor = monotonic(), process_time()

    def stop(self, reason: str) -> TooSlow:
        """Raising ends the tracing. Start it again if a bare `except:` discards the error."""
        error = TooSlow(reason)
        weakref.finalize(error, self.watch)
        return error


@cache
def is_library(filename: str) -> bool:
    is_installed = "site-packages" in filename or "dist-packages" in filename
    return is_installed or filename.startswith(
        ("<frozen", f"{PYTHON}{os.sep}", f"{KNNLIB}{os.sep}")
    )


def memory_used() -> int:
    """In bytes. A browser has only the slower tracemalloc, which counts from its first use."""
    if find_spec("psutil"):
        import psutil

        return psutil.Process().memory_info().rss
    tracemalloc.start()
    return tracemalloc.get_traced_memory()[0]
