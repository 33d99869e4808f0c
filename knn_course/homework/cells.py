"""Write notebooks, byte for byte the same each time: marks are tied to what was marked."""

import json
from typing import Any

from .. import KERNEL

Cell = dict[str, Any]


def cell(kind: str, source: str, **metadata: Any) -> Cell:
    unrun: Cell = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "metadata": metadata, "source": source} | unrun


def notebook_file(cells: list[Cell]) -> bytes:
    numbered = [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells)]
    notebook = {"cells": numbered, "metadata": {"kernelspec": KERNEL}}
    return json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 5}, indent=1).encode()


def text_of(cells: list[Cell]) -> str:
    return "\n".join(cell["source"] for cell in cells)


def marked(name: str, **settings: Any) -> dict[str, Any]:
    """A cell's metadata for nbgrader."""
    usual = {"grade": False, "locked": False, "solution": False, "task": False, "schema_version": 3}
    return {"nbgrader": usual | {"grade_id": name} | settings}
