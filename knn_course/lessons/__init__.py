"""Lesson sources, and the notebooks that are built from them.

- `notebooks`: choose sources, and turn one into a notebook
- `roles`: what a source's cells can be, and the errors in them
- `digests`: how a saved notebook shows what was edited
- `own`: what an instructor's own lesson needs beside it
- `build`: run the notebooks, save them, and give them to whoever publishes them
- `files`: read and write any notebook
"""

from .build import built, handout
from .digests import built_from, cell_id, text_digest
from .files import as_bytes, parse_notebook, read_notebook, unrun
from .notebooks import SPOILER, chosen, lesson_cells, notebook, option, tagged, title
from .own import LINK, companions, data_files, is_own
