"""Give each notebook a worker process, and kill any that overruns.

The grader starts this module as a program, with no argument, setting or folder that tells where
the homework is, so no worker inherits one.
"""

import json
import multiprocessing
import os
import pickle
import subprocess
import sys
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from time import monotonic
from typing import Any

import cloudpickle
import psutil

from .. import Problem

# Importing is most of the work, and a fork inherits it. Windows cannot fork, and macOS not safely.
START = "forkserver" if sys.platform == "linux" else "spawn"
PRELOADED = [
    *("knn_course.homework.worker", "knnlib.datasets", "knnlib.estimators", "knnlib.selection"),
    *("matplotlib.pyplot", "psutil", "sklearn.impute", "sklearn.neighbors", "sklearn.pipeline"),
]
MEMORY = 2 * 2**30  # bytes
WAITING, IN_ALL = 5, 30  # how many times a step's seconds a step, and a notebook, may last
INHERITED = ["PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "LANG", "LC_ALL"]
SETTINGS = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "JOBLIB_MULTIPROCESSING": "0",  # n_jobs=-1 then works without more processes
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}


def run_jobs(jobs: list[Any], seconds: float) -> Generator[str, None, None]:
    """The reply to each job, in order. No process outlives the generator."""
    import matplotlib.font_manager  # which fills its cache, so that no notebook has to

    paths = [str(Path(__file__).parents[2]), *(path for path in sys.path if "-packages" in path)]
    with TemporaryDirectory(ignore_cleanup_errors=True) as home, TemporaryFile() as sent:
        pickle.dump((START, seconds, list(map(cloudpickle.dumps, jobs))), sent)
        sent.seek(0)
        environment = {name: os.environ[name] for name in INHERITED if name in os.environ}
        environment |= dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR"], home) | SETTINGS
        environment["PYTHONPATH"] = os.pathsep.join(paths)
        with psutil.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=sent,
            stdout=subprocess.PIPE,
            cwd=home,
            env=environment | {"MPLCONFIGDIR": matplotlib.get_cachedir()},
            start_new_session=True,  # Ctrl+C is for the grader
        ) as process:
            try:
                yield from (json.loads(process.stdout.readline()) for _ in jobs)
            except ValueError:
                raise Problem("the process that runs notebooks has ended. Try again.") from None
            finally:
                family = [process]
                with suppress(psutil.Error):
                    family += process.children(recursive=True)
                for one in family:
                    with suppress(psutil.Error):
                        one.kill()


def supervise(context: Any, job: bytes, seconds: float) -> str:
    """A notebook's reply. Once killed it starts again, and skips the step that it was at."""
    killed: dict[int, str] = {}
    deadline = monotonic() + IN_ALL * seconds
    while True:
        with TemporaryDirectory(dir=os.getcwd(), ignore_cleanup_errors=True) as folder:
            step, reply = context.RawValue("i", 1), Path(folder, ".reply")
            worker = context.Process(target=start_work, args=(job, reply, seconds, step, killed))
            worker.start()
            why = watch(worker, step, seconds, deadline)
            worker.kill()
            worker.join()
            if step.value in (0, 1, *killed) or monotonic() > deadline:
                with suppress(OSError), reply.open(errors="replace") as file:
                    return file.read(2 * 10**7)
                return ""
            killed[step.value] = why


def start_work(*arguments: Any) -> None:
    from .worker import work  # with IPython, which only a worker needs

    work(*arguments)


def watch(worker: Any, step: Any, seconds: float, deadline: float) -> str:
    """Wait until the worker ends or has to be killed, and say why."""
    timed, began, spent = 1, monotonic(), 0.0
    with suppress(psutil.Error):
        process = psutil.Process(worker.pid)
        while worker.is_alive() and monotonic() < deadline:
            worker.join(0.05)
            computed = sum(process.cpu_times()[:2])
            if timed == 1 or step.value != timed:  # the first is IPython's own start
                timed, began, spent = step.value, monotonic(), computed
            if process.memory_info().rss > MEMORY:
                return f"it took more than {MEMORY >> 30} GB of memory"
            if computed - spent > seconds or monotonic() - began > WAITING * seconds:
                return f"it took more than {seconds:g} seconds"
    return "Python ended, or was killed"


if __name__ == "__main__":
    start, seconds, jobs = pickle.load(sys.stdin.buffer)
    context: Any = multiprocessing.get_context(start)
    context.set_forkserver_preload(PRELOADED if jobs[1:] else [])
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        for text in pool.map(lambda job: supervise(context, job, seconds), jobs):
            print(json.dumps(text), flush=True)
