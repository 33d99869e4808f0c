"""Check an answer against the key in its lesson's source, and remember how it went.

One check, in order:

- `sources` reads a lesson's cells, `markers` the solution in one, and `catalog` finds exercises.
- `keys` makes a `Key`, running only as much of the lesson as `programs` finds that it needs.
- `runs` tries the answer under the time limit of `running`. `transport` can carry the `Run` to
  another process. `inspecting`, `common_mistakes` and `demands` read the student's code.
- `judging` hands it to the judge for its kind, which returns a `Finding` (see `verdicts`):
  `values`, with `scores` if a model gave the value; `functions`, with `examples`; `models`, with
  `model_parts`; or `charts`.
- `answers` compares and shows values for all of them.
- `feedback` shows the finding, `record` keeps it, and `report` sums the record up.
"""

from . import record
from .answers import Failure, Other, brief, builtin, same
from .catalog import HEADING, Exercise, add_keys, all_exercises, exercise_called, exercises_in
from .feedback import check, hint, solution, verdict_in, working
from .inspecting import failure_of
from .judging import compare, judge, kind_of
from .keys import Key, key_for
from .markers import SOLUTION, checks_in, solved, unsolved, without_check
from .programs import Statement, needed, run_code, silenced, statements
from .report import progress
from .running import TooSlow, time_limit
from .runs import Attempt, Run, Task, run_answer
from .sources import KEYS, SOURCES, Cell, full_name, lesson_files, read_cells, split_cells
from .transport import run_as_json, run_from_json
from .verdicts import CORRECT, UNTOUCHED, WRONG, Fault, Finding
