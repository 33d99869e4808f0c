"""What nbval cannot see of lessons 13 and 14: their extras, and that their searches are right."""

import re
import sys

import numpy as np
import pytest

from knnlib import datasets, pure
from knnlib.course.exercises import SOURCES, key_for, read_cells, run_code, solved
from knnlib.course.explore import indexes
from knnlib.datasets import language_model

X = indexes.scattered()
QUERIES = np.random.default_rng(0).random((20, 2)) * indexes.SIZE


def code_cells(lesson):
    cells = read_cells(next(SOURCES.glob(f"{lesson}_*.py")))
    return [solved(cell.text) for cell in cells if cell.is_code and "key" not in cell.words]


def test_lesson_13_never_needs_the_model(monkeypatch):
    monkeypatch.setattr(language_model, "load_model", lambda: pytest.fail("add to sentences.txt"))
    code = "\n".join(code_cells(13))
    variables = run_code("", code.replace("test_size=600", "test_size=8"), {})
    assert variables["my_texts"][variables["rows"][0]].startswith("a seat")
    sentences = (datasets.DATA / "sentences.txt").read_text("utf-8").splitlines()
    assert [text for text in sentences if f'"{text}"' not in code] == []


def faiss_report():
    """What the cell that uses faiss prints."""
    cells, lines = code_cells(14), []
    place = next(i for i, cell in enumerate(cells) if 'find_spec("faiss")' in cell)
    run_code("\n".join(cells[:place]), cells[place], {"print": lines.append})
    return "\n".join(lines)


def test_faiss_finds_about_as_many_as_the_lessons_own_indexes():
    pytest.importorskip("faiss", reason="needs the faiss extra")
    flat, cells, graph, small = map(float, re.findall(r"([\d.]+)%", faiss_report()))
    assert flat == 100 and 80 < cells < 96 and graph > 95 and small > 98


def test_lesson_14_does_without_faiss(monkeypatch):
    monkeypatch.setitem(sys.modules, "faiss", None)
    assert "not installed" in faiss_report()


def test_the_lessons_tree_is_exact_through_ties():
    grow, search = key_for("grow_tree").answer, key_for("search_tree").answer
    rng = np.random.default_rng(0)
    for k in [1, 2, 5, 30] * 10:
        query, *points = rng.integers(-3, 4, (41, 3)).tolist()
        seen = search(grow(points, list(range(40)), 0, 2), points, query, k, {})
        found = sorted(seen, key=lambda row: (round(seen[row], 9), row))[:k]
        assert found == pure.nearest(points, query, k)[1]


def test_the_explorer_measures_the_rows_that_the_lessons_searches_do():
    grow, tree_search, cell_search, walk = (
        key_for(name).answer for name in ["grow_tree", "search_tree", "search_cells", "walk_graph"]
    )
    tree, cells, graph = (index(X) for index in indexes.INDEXES.values())
    root = grow(X, range(len(X)), 0, 16)
    members = [np.flatnonzero(cells.cell == cell) for cell in range(len(cells.centers))]
    for query in QUERIES:
        assert list(tree.order(query)) == list(tree_search(root, X, query, indexes.K, {}))
        assert list(cells.order(query)) == list(cell_search(cells.centers, members, X, query, 99))
        assert list(graph.order(query)) == list(walk(graph.links, X, query, len(X)))
