"""What runs inside Gradescope: grade one submission, and write its results.json."""

import json
import os
import platform
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from kata.common.files import write_whole
from kata.common.formats import Json
from kata.course.rubric import load_rubric
from kata.course.rubric_keys import FILE_NAME
from kata.grading.autograder.as_test_cases import cases_of
from kata.judge.report import judge
from kata.judge.report_types import (
    ReportJson,
)
from kata.submission import Source, read_submission

_REVIEW = "REVIEW: this score is not final."


def results_json(
    report: ReportJson, seconds: float, may_be_newer: bool = False
) -> Json:
    """With `may_be_newer`, the line that Python refused may be right in a later one."""
    # A blocked bug that is worth nothing would only look like a failure.
    cases = [
        c for c in cases_of(report) if c.outcome != "skipped" or c.item["max_points"]
    ]
    tests = [
        {
            "name": f"{case.group}: {case.name}",
            "score": round(case.item["points"], 4),
            "max_score": round(case.item["max_points"], 4),
            "status": "passed" if case.outcome == "passed" else "failed",
            "output": "" if case.outcome == "passed" else case.message,
            "output_format": "text",
            "visibility": "after_published" if case.item["private"] else "visible",
        }
        for case in cases
    ]
    tests += [
        {
            "name": name.capitalize(),
            "visibility": "visible",
            "score": part["score"],
            "max_score": part["max_score"],
        }
        for name, part in report["parts"].items()
        if name not in ("code", "tests")
    ]
    said = [f"This score is for {report['scope']}."]
    if report["held_back"] or report["needs_review"]:
        said.insert(0, f"{_REVIEW} An instructor has to look.")
    elif may_be_newer:
        said.insert(
            0,
            f"{_REVIEW} Python {platform.python_version()} stopped at a line of yours. If "
            "that is a slip, mend it and hand in again. If it runs on your own Python, "
            "tell your instructor.",
        )
    said += report["notes"]
    # The sums would give away what the private ones earned.
    if not any(case.item["private"] for case in cases):
        parts = report["parts"].items()
        said += [
            f"{n}: {p['score']:g} of {p['max_score']:g}."
            for n, p in parts
            if p["max_score"]
        ]
    return {
        "score": report["score"],
        "execution_time": round(seconds),
        "output": "\n".join(said),
        "output_format": "text",
        "visibility": "visible",
        "tests": tests,
    }


def main(root: Path, user: str = "") -> None:
    """The work is judged as `user`, who cannot write the result."""
    started = time.monotonic()
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        report, may_be_newer = pool.submit(_judge_as, user, root).result()
    results = results_json(report, time.monotonic() - started, may_be_newer)
    write_whole(root / "results" / "results.json", json.dumps(results))


def _judge_as(user: str, root: Path) -> tuple[ReportJson, bool]:
    if user and sys.platform != "win32":
        import pwd

        account = pwd.getpwnam(user)
        os.setgroups([])
        os.setgid(account.pw_gid)
        os.setuid(account.pw_uid)
    rubric = load_rubric(root / "source" / FILE_NAME).for_milestone(None)
    work = read_submission(root / "submission")
    report = judge(work, rubric)
    file = report["refused_line"] and report["refused_line"]["file"]
    return report, any(_is_some_python(s) for s in work.sources if s.name == file)


def _is_some_python(source: Source) -> bool:
    """libcst, which comes with mutmut, knows the syntax of Pythons newer than this one."""
    import libcst

    try:
        libcst.parse_module(source.text)
    except (libcst.ParserSyntaxError, libcst.CSTValidationError):
        return False
    return True


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
