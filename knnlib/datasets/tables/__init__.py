"""Read a table as people really save it.

reader       `read_table`, and `read_like` for a second file: the steps below, in order. Start here
reading      what is known about how to read a file, which stays with its table
text         a text file's lines of cells; `workbook` gives those of an .xlsx file
layout       where the table is among the lines; `header` finds the names of its columns
columns      the type of each column; `numbers` knows the ways of writing one number
totals       lines that sum up other lines
"""

from .columns import convert_like
from .reader import lines_of, read_like, read_table
from .reading import Reading
