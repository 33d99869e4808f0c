"""What lessons import: figures, explorers, source listings and the exercise checker.

`diagrams`, `explore`, `plots` and `study` are loaded only when they are imported by name, so
`check` needs only NumPy.
"""

from .exercises import check, hint, progress, solution, working
from .guesses import fold_guesses
from .listings import side_by_side, source

fold_guesses()
