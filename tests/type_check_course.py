"""Run mypy on the course. It refuses two modules named `war`, so one folder at a time."""

import sys
from pathlib import Path

from mypy import api

folders = [
    *Path().glob("solutions/[0-9]*"),
    *Path().glob("steps/[0-9]*"),
]
failed = False
for folder in folders:
    sources = [str(path) for path in folder.glob("*.py") if not path.match("*_test.py")]
    report, errors, status = api.run(sources) if sources else ("", "", 0)
    if status:
        print(report, errors)
        failed = True
print(f"mypy checked {len(folders)} folders of the course.")
sys.exit(failed)
