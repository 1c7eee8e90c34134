"""Whose a file is, read from the name that a learning platform gave it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_BLACKBOARD = re.compile(
    r"(?P<who>.+)_attempt_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)"
)
_CANVAS = re.compile(
    r"(?P<name>.*?)_(?P<late>LATE_)?(?P<id>\d+)_"
    r"((?P<attachment>\d+)_(?P<file>.+)|(?P<entry>text|link)\.html)"
)
_CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)_"
    r"((?P<attachment>\d+)_(?P<file>.+)|(?P<entry>text|link)\.html)"
)


@dataclass(frozen=True)
class Label:
    platform: str
    name: str
    id: str
    # The name that the student gave the file. Empty for a folder, or a receipt.
    file: str = ""
    late: str = ""
    # Later attempts sort later.
    attempt: str = ""
    # What the platform's bulk upload wants a feedback file to be called.
    feedback_name: str = ""


def label_of(name: str, is_folder: bool) -> Label | None:
    readers: list[Callable[[str], Label | None]] = [_moodle]
    readers += [] if is_folder else [_blackboard, _canvas]
    return next(filter(None, (read(name) for read in readers)), None)


def receipt_says(text: str) -> tuple[str, str] | None:
    """Return the name and the username on a Blackboard receipt."""
    match = re.search(r"^\s*\w+\s?:\s*(.+?)\s*\(([^()]+)\)\s*$", text[:2000], re.M)
    return (match[1], match[2]) if match else None


def _moodle(name: str) -> Label | None:
    if not (match := _MOODLE.fullmatch(name)):
        return None
    feedback = f"{match['name']}_{match['id']}_assignsubmission_file/feedback.html"
    return Label(
        "Moodle", match["name"], match["id"], match["file"], feedback_name=feedback
    )


def _blackboard(name: str) -> Label | None:
    """The id still starts with the assignment's title; only the whole class shows where."""
    if not (match := _BLACKBOARD.fullmatch(name)):
        return None
    return Label(
        "Blackboard", "", match["who"], match["file"] or "", attempt=match["time"]
    )


def _canvas(name: str) -> Label | None:
    if not (match := _CANVAS_ANONYMOUS.fullmatch(name) or _CANVAS.fullmatch(name)):
        return None
    # Canvas finds the student by the two numbers in an uploaded file's name.
    feedback = f"{name[: match.start('file')]}feedback.html" if match["file"] else ""
    return Label(
        "Canvas",
        match["name"],
        match["id"],
        match["file"] or f"{match['entry']}.html",
        late="yes" if match["late"] else "no",
        attempt=(match["attachment"] or "").zfill(20),
        feedback_name=feedback,
    )
