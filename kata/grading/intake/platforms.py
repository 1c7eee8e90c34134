"""Whose a file is, read from the name that a learning platform gave it."""

import math
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain
from statistics import median

_MOODLE = re.compile(
    r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)"
)
_BLACKBOARD = re.compile(
    r"(?P<who>.+)_attempt_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)"
)
_MONTHS = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
_BRIGHTSPACE = re.compile(
    rf"(?P<id>\d+)-\d+ ?- (?P<name>.+?) ?- (?P<date>(\d+ )?(?P<month>{_MONTHS})[a-z.]*( \d+)?),? "
    r"(?P<year>\d{4}) (?P<clock>\d{3,4})(\s(?P<half>[AP])M)?( ?- (?P<file>.+))?"
)
_CANVAS_FILE = r"((?P<attachment>\d{1,20})_(?P<file>.+)|(?P<entry>text|link)\.html)"
_CANVAS = re.compile(rf"_(?P<late>LATE_)?(?P<id>\d+)_{_CANVAS_FILE}")
_CANVAS_ANONYMOUS = re.compile(
    rf"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]+)_{_CANVAS_FILE}"
)
_NUMBERS = re.compile(r"(_\d+)*")
# A name at the top of a download, and whether it is a folder's.
Top = tuple[str, bool]


@dataclass(frozen=True)
class Label:
    platform: str
    name: str
    id: str
    # The name that the student gave the file. Empty for a folder, or a receipt.
    file: str = ""
    late: str = ""
    # Later uploads sort later.
    order: tuple[int, ...] = ()
    # The name under which the platform's bulk upload takes feedback.
    upload: str = ""


def labels_of(tops: Collection[Top], known_ids: Collection[str]) -> dict[Top, Label]:
    """A Canvas name with a number in it can be read in two ways. The class decides."""
    possible = {top: labels for top in tops if (labels := _possible_labels(*top))}
    certain = [labels[0] for labels in possible.values() if len(labels) == 1]
    attachments = [label.order[0] for label in certain if label.platform == "Canvas"]
    usual = median(attachments or [0])
    uses = Counter((label.id, label.order) for label in chain(*possible.values()))

    def doubt(label: Label) -> tuple[int, ...]:
        if label.platform != "Canvas":
            return ()
        gap = math.log10((label.order[0] + 1) / (usual + 1)) if usual else 0
        is_shared = uses[label.id, label.order] > 1  # No two files are one attachment.
        return label.id not in known_ids, is_shared, round(abs(gap)), len(label.id) < 3

    return {top: min(labels, key=doubt) for top, labels in possible.items()}


def is_labelled(top: Top) -> bool:
    return bool(_possible_labels(*top))


def receipt_says(text: str) -> tuple[str, str] | None:
    """Return the name and the username on a Blackboard receipt."""
    match = re.search(r"^\s*\w+\s?:\s*(.+?)\s*\(([^()]+)\)\s*$", text[:2000], re.M)
    return (match[1], match[2]) if match else None


def _possible_labels(name: str, is_folder: bool) -> list[Label]:
    found = _moodle(name) or _brightspace(name)
    return found if is_folder else found or _blackboard(name) or _canvas(name)


def _moodle(name: str) -> list[Label]:
    if not (match := _MOODLE.fullmatch(name)):
        return []
    upload = (
        f"{name.partition('_assignsubmission_')[0]}_assignsubmission_file/feedback.html"
    )
    # Those who are in no group share a folder that has no id.
    return [
        Label("Moodle", match["name"], match["id"] or "", match["file"], upload=upload)
    ]


def _brightspace(name: str) -> list[Label]:
    if not (match := _BRIGHTSPACE.fullmatch(name)):
        return []
    clock = int(match["clock"])
    if match["half"]:
        clock %= 1200
    if match["half"] == "P":
        clock += 1200
    day = int(re.sub(r"\D", "", match["date"]) or 0)
    order = int(match["year"]), _MONTHS.index(match["month"]), day, clock
    file = match["file"] or ""
    upload = name.removesuffix(file) + ("feedback.html" if file else "/feedback.html")
    return [Label("Brightspace", match["name"], match["id"], file, "", order, upload)]


def _blackboard(name: str) -> list[Label]:
    """The id still starts with the assignment's title; only the whole class shows where."""
    if not (match := _BLACKBOARD.fullmatch(name)):
        return []
    order = tuple(map(int, match["time"].split("-")))
    return [Label("Blackboard", "", match["who"], match["file"] or "", order=order)]


def _canvas(name: str) -> list[Label]:
    if anonymous := _CANVAS_ANONYMOUS.fullmatch(name):
        return [_canvas_label(anonymous, "anon")]
    matches = [_CANVAS.fullmatch(name, gap.start()) for gap in re.finditer("_", name)]
    # Each further match takes one more number into the name.
    found = [m for m in matches if m]
    found = [m for m in found if m["late"] or not name.endswith("_LATE", 0, m.start())]
    found = [m for m in found if _NUMBERS.fullmatch(name, found[0].start(), m.start())]
    return [_canvas_label(match, name[: match.start()]) for match in found]


def _canvas_label(match: re.Match[str], who: str) -> Label:
    # Canvas finds the student by the first two words of an upload that are numbers.
    start = re.sub(r"(^|_)(?=\d)", lambda gap: "" if gap[0] else "group", who)
    upload = (start if match.start() else "") + match[0]
    return Label(
        "Canvas",
        who,
        match["id"],
        match["file"] or f"{match['entry']}.html",
        late="yes" if match["late"] else "no",
        order=(int(match["attachment"] or 0),),
        upload=upload if match["file"] else "",
    )
