import _thread
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from ipykernel.thread import BaseThread
from threadpoolctl import threadpool_info, threadpool_limits

from knnlib import KNNRegressor
from knnlib.fast.threads import blas, borrowed_threads


def limit():
    return min(library.num_threads for library in blas().lib_controllers)


def in_thread(kind, work):
    results = []
    thread = kind()
    thread.run = lambda: results.append(work())
    thread.start()
    thread.join()
    return results[0]


@pytest.fixture
def two_threads(monkeypatch):
    """Set from a thread that then ends, because threadpoolctl obeys one live thread at a time."""
    live, left_by_other_tests = threading.enumerate, set(threading.enumerate())
    monkeypatch.setattr(threading, "enumerate", lambda: set(live()) - left_by_other_tests)
    before = in_thread(threading.Thread, lambda: threadpool_limits(2, "blas"))
    if not blas().lib_controllers or limit() != 2:
        pytest.skip("this BLAS has no thread limit that the whole process shares")
    yield
    in_thread(threading.Thread, before.restore_original_limits)


def test_every_blas_is_found():
    expected = {one["filepath"] for one in threadpool_info() if one["user_api"] == "blas"}
    assert {one["filepath"] for one in blas.__wrapped__().info()} == expected


def test_the_main_thread_and_jupyters_borrow_the_threads(two_threads):
    def borrow():
        with borrowed_threads() as count:
            return count, limit()

    assert borrow() == in_thread(BaseThread, borrow) == (2, 1)
    assert limit() == 2
    assert in_thread(lambda: threading.Thread(daemon=True), borrow) == (2, 2)


@pytest.mark.parametrize("ours_in_main", [False, True])
@pytest.mark.parametrize("order", ["theirs ours theirs ours", "ours theirs ours theirs"])
def test_overlapping_with_scikit_learn_leaves_the_limit_as_it_was(two_threads, ours_in_main, order):
    def spell(make):
        with make():
            yield

    # The second is what scikit-learn does around each of its searches.
    spells = {
        "ours": spell(borrowed_threads),
        "theirs": spell(lambda: threadpool_limits(1, "blas")),
    }
    with ThreadPoolExecutor(1) as ours, ThreadPoolExecutor(1) as theirs:
        theirs.submit(int).result()  # a thread cannot be started by one that is busy searching
        for name in order.split():  # each begins at its first mention, and ends at its second
            if name == "ours" and ours_in_main:
                next(spells[name], None)
            else:
                (ours if name == "ours" else theirs).submit(next, spells[name], None).result()
    assert limit() == 2


def test_threads_share_a_model_and_restore_blas():
    X = np.random.default_rng(0).normal(size=(3000, 20))
    expected, before = KNNRegressor().fit(X, X[:, 0]).predict(X), threadpool_info()
    model = KNNRegressor().fit(X, X[:, 0])
    with ThreadPoolExecutor(6) as pool:
        assert all(np.array_equal(r, expected) for r in pool.map(model.predict, [X] * 12))
    assert threadpool_info() == before


def test_an_interrupt_stops_the_search_and_leaves_the_model_usable():
    X = np.random.default_rng(0).normal(size=(20_000, 30))
    model, before = KNNRegressor(p=0.5).fit(X, X[:, 0]), threadpool_info()
    running = threading.active_count()
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        model.predict(X)  # minutes of work
    time.sleep(0.05)
    assert threading.active_count() <= running
    assert threadpool_info() == before
    assert model.kneighbors(X[:2], 1)[1].tolist() == [[0], [1]]
