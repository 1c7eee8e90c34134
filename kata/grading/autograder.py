"""What runs inside Gradescope: grade one submission, and write its results.json."""

import json
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from kata.grading.cases import cases_of
from kata.judge.report import judge
from kata.results import Json
from kata.rubric import FILE_NAME, load_rubric
from kata.storage import write_whole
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


def main(root: Path, user: str = "") -> None:
    """The work is judged as `user`, who cannot write the result."""
    started = time.monotonic()
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        report = pool.submit(_judge_as, user, root).result()
    results = results_json(report, time.monotonic() - started)
    write_whole(root / "results" / "results.json", json.dumps(results))


def _judge_as(user: str, root: Path) -> Json:
    if user and sys.platform != "win32":
        import pwd

        account = pwd.getpwnam(user)
        os.setgroups([])
        os.setgid(account.pw_gid)
        os.setuid(account.pw_uid)
    rubric = load_rubric(root / "source" / FILE_NAME)
    return judge(read_submission(root / "submission"), rubric)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
