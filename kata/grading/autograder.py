"""What runs inside Gradescope: grade one submission, and print its results.json."""

import json
import sys
import time
from pathlib import Path

from kata.grading.cases import cases_of
from kata.judge.report import judge
from kata.results import Json
from kata.rubric import FILE_NAME, load_rubric
from kata.submission import read_submission


def results_json(report: Json, seconds: float) -> Json:
    parts = [
        f"{n}: {p['score']:g} of {p['max_score']:g}."
        for n, p in report["parts"].items()
    ]
    under_review = bool(report["held_back"]) or any(
        check["status"] == "review" for check in report["checks"]
    )
    warning = [
        "REVIEW: this score is not final. An instructor has to look."
    ] * under_review
    return {
        "score": report["score"],
        "execution_time": round(seconds),
        "output": "\n".join(warning + parts + report["notes"]),
        "output_format": "text",
        "visibility": "visible",
        "tests": [
            {
                "name": f"{group}: {name}",
                "status": "passed" if outcome == "passed" else "failed",
                "output": "" if outcome == "passed" else message,
                "output_format": "text",
            }
            for group, name, outcome, message in cases_of(report)
            if outcome != "skipped" or not group.endswith("tests")
        ],
    }


def main(root: Path) -> None:
    started = time.monotonic()
    rubric = load_rubric(root / "source" / FILE_NAME)
    report = judge(read_submission(root / "submission"), rubric)
    print(json.dumps(results_json(report, time.monotonic() - started)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
