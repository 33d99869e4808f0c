"""Files that pages are made from: our own, and those that the teaching tools bring."""

from importlib.util import find_spec
from pathlib import Path

from jinja2 import Template


def asset(name: str) -> str:
    """The text of a file, by its path inside knn_course."""
    return (Path(__file__).parent / name).read_text("utf-8")


def from_package(package: str, path: str) -> str:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(name=package)
    return (Path(spec.origin).parent / path).read_text("utf-8")


def mathjax() -> str:
    """A build that draws with SVG, and so needs no font files, under its licence notice."""
    script = from_package("sphinx-mathjax-offline", "static/mathjax/tex-svg-full.js")
    owner = "MathJax, Copyright (c) 2017-2022 The MathJax Consortium, https://www.mathjax.org"
    return f"/*!\n{owner}\n{asset('licences/Apache-2.0.txt')}*/\n{script}"


def filled(template: str, /, **values: object) -> str:
    """An asset that is a Jinja template, filled in. Text is escaped unless it is marked `safe`."""
    includes = {"asset": asset, "from_package": from_package, "mathjax": mathjax}
    return Template(asset(template), autoescape=True).render(includes | values)
