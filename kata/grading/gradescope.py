"""An autograder for Gradescope: building the zip, and what runs inside it."""

import json
import re
import sys
import time
import zipfile
from importlib import metadata
from io import BytesIO
from pathlib import Path

from kata import course
from kata.grading.junit import report_rows
from kata.judge.report import judge
from kata.results import Json
from kata.rubric import FILE_NAME, Rubric, load_rubric
from kata.submission import read_submission

_TEMPLATES = Path(__file__).with_name("templates")
_EXECUTABLE_FILE = 0o100755 << 16
_PLAIN_FILE = 0o100644 << 16


def autograder_zip(rubric: Rubric) -> bytes:
    """The zip carries the kata itself, so it grades exactly as this machine does."""
    private = {
        f"private_{n}.py": text for n, text in enumerate(rubric.private_checks.values())
    }
    scripts = {
        name: (_TEMPLATES / name).read_text("utf-8").encode()
        for name in ("setup.sh", "run_autograder")
    }
    texts = private | {
        FILE_NAME: rubric.to_toml(list(private)),
        "requirements.txt": _pinned(),
    }
    files = scripts | {name: text.encode() for name, text in texts.items()}
    files |= {
        name: path.read_bytes() for name, path in course.files_of_the_kata().items()
    }
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the modes would be ignored.
            member.external_attr = _EXECUTABLE_FILE if name in scripts else _PLAIN_FILE
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def results_json(report: Json, seconds: float) -> Json:
    parts = [
        f"{n}: {p['score']:g} of {p['max_score']:g}."
        for n, p in report["parts"].items()
    ]
    under_review = any(check["status"] == "review" for check in report["checks"])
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
            for group, name, outcome, message in report_rows(report)
            if outcome != "skipped" or not group.endswith("tests")
        ],
    }


def _pinned() -> str:
    needed = [
        line for line in metadata.requires("war-kata") or [] if "extra" not in line
    ]
    names = [re.split(r"[^\w-]", line)[0] for line in needed]
    return "".join(f"{name}=={metadata.version(name)}\n" for name in names)


def main(root: Path) -> None:
    started = time.monotonic()
    rubric = load_rubric(root / "source" / FILE_NAME)
    report = judge(read_submission(root / "submission"), rubric)
    print(json.dumps(results_json(report, time.monotonic() - started)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
