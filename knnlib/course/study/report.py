"""What a plan tells the student. Each kind of finding is told once, whatever its size."""

import pandas as pd

from ...datasets.tables import Reading
from ..display import Shown
from .roles import MIXED, PERHAPS_ID, Role
from .showing import plain

CHECKS = {
    "suspects": "Check {}: these nearly give the target away, by their values, their sum or where "
    "they are missing. Unless you would know them before the target, add them to ignore.",
    "groups": "Check the split: rows with the same {!r} stay on one side, so the score is for one "
    "that the model has never seen. If that column is an ordinary feature, set groups=False.",
    "copies": "Check for copies: {:,} rows are the same as an earlier row in every column but an "
    "id. They may be different examples. Only if they were entered twice, set drop_copies=True.",
    "spelling": "Check the spelling: values that differ only in case or spaces are merged, taking "
    "{}. To keep them apart, add the column to categories.",
    "dates": 'Check {}: to predict later rows, split by time. See "Rows in time" in lesson 12.',
    MIXED: "Check {}: numbers mixed with words or signs are not used. Convert them, as "
    'lesson 12 shows under "Going further". If they are labels, add the column to categories.',
    PERHAPS_ID: "Check {}: these numbers never repeat. If one is an id, add it to ignore.",
}


def report(table: pd.DataFrame, y: pd.Series, classes: bool, roles: dict, found: dict) -> Shown:
    """The things to check, what became of the rows, and the use of each column."""
    kind, other = ("classes", "numbers") if classes else ("numbers", "classes")
    target = table[y.name]
    task = f'The target is taken as {kind}. To overrule that, set task="{other}".'
    rows = f"{len(y):,} of {len(table):,} rows are used."
    if dropped := target.count() - len(y):
        rows += f" {dropped:,} are copies."
    if target.hasnans:
        rows += f" {target.isna().sum():,} have no value for the target."
    if y.name in Reading.of(table).with_na:
        rows += f" (If NA is a class, read the file with text={[y.name]}.)"
    roles = {y.name: Role("target", f"{y.nunique()} classes" if classes else "numbers")} | roles
    uses = pd.DataFrame(roles.values(), list(roles)).assign(missing=table.isna().sum())
    found |= {role: [name for name in roles if roles[name] == role] for role in (MIXED, PERHAPS_ID)}
    return plain(uses, [task, rows], [CHECKS[k].format(found[k]) for k in CHECKS if found[k]])
