"""For a study of a student's own table, as in lesson 12.

planning     `plan`: decides on each column and row. Start here; `report` tells the student
roles        the use of a column, going by its values, and whether the target is classes
features     columns as a model takes them, from the table or from new rows
leakage      columns that give the target away, copies, ids that repeat, and an honest split
files        uploading and saving; `showing` displays tables, numbers and progress
"""

from .files import save, upload_button
from .planning import Plan as plan
from .showing import NOT_READY, Progress, plain, rounded
