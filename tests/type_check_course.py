"""Run mypy on the course. It refuses two modules named `war`, so one folder at a time."""

import os
import sys

from mypy import api

from kata import course

os.environ["MYPYPATH"] = str(course.SOLUTIONS)
folders = [course.SOLUTIONS, *(step.solution for step in course.all_steps())]
folders += [step.folder for step in course.all_steps()]
failed = False
for folder in folders:
    sources = [str(path) for path in folder.glob("*.py") if not path.match("*_test.py")]
    report, errors, status = api.run(sources)
    if status:
        print(report, errors)
        failed = True
print(f"mypy checked {len(folders)} folders of the course.")
sys.exit(failed)
