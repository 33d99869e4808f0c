"""knn-course update: move a student to the current lessons, with all of their work.

- `copies`: find the notebooks that are out of date, and replace them
- `cells`: tell the student's cells from the lesson's
- `merge`: put their work into the new lesson
"""

from .copies import out_of_date, update
