"""The licences of the software that a site carries. assets/credits.md says which is whose.

NumPy's comes with NumPy, from `runtime`.
"""

import re
from importlib.metadata import files

from ..bundled import asset

KEPT = ["Apache-2.0", "Font-Awesome", "MIT", "MPL-2.0", "Python"]  # their packages lack them
INSTALLED = ["pydata-sphinx-theme", "sphinx", "sphinx-book-theme"]
LICENCE = re.compile(r"\.dist-info/(.*/)?[^/]*(LICENSE|COPYING)")


def licences() -> dict[str, bytes]:
    texts = {name: asset(f"licences/{name}.txt").encode() for name in KEPT}
    for package in INSTALLED:
        found = [file for file in files(package) or [] if LICENCE.search(file.as_posix())]
        texts[package] = b"\n".join(file.read_binary() for file in found)
    return {f"licences/{name}.txt": text for name, text in texts.items()}
