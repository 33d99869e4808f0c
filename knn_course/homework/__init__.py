"""Homework that differs for each student: set it, grade it, and return the marks.

Setting (`setting`): `roster` reads the class. `questions` and `drawing` make each student's
version of a question, and `papers` puts those in a notebook. `class_file` holds every paper.

Grading (`grading`): `submissions` finds each file's owner. `marking` sends its code to the
`supervisor`, which gives it a `worker` under `restrictions`. From the worker's reply, `answers`
marks each answer, and `marking` holds those that may be accidents. `written` lays out answers in
words. `adjustments` has the last say, and `gradebook`, `pages` and `returning` write the results.

`forms` is the students' own check. `sheets` and `cells` read and write spreadsheets and notebooks.
`practice` collects the lessons' own exercises in nbgrader.

Students' notebooks import this file, so it imports nothing itself.
"""
