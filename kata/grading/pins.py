"""What a person enters is pinned to the files, milestone and scale that it was about."""

import hashlib
from collections import defaultdict
from collections.abc import Collection
from shlex import quote

from kata.grading.entered import Entered
from kata.grading.folder import ResultsFolder
from kata.results import Json
from kata.rubric import Rubric

_RECORD = ".kata/adjusted.json"


def still_standing(
    entries: list[Entered],
    folder: ResultsFolder,
    rubrics: tuple[Rubric | None, Rubric],
    confirmed: Collection[Entered],
) -> list[Entered]:
    """Take the last run's rubric and this one's. Ask about each entry that is left out."""
    before, (seen, rubric) = folder.read_record(_RECORD, _checked) or {}, rubrics
    pins: Json = defaultdict(dict)
    standing, doubted = [], defaultdict(list)
    for entry in entries:
        key = hashlib.sha256(entry.key.encode(errors="replace")).hexdigest()[:32]
        known = before.get(key, {})
        if not entry.owner:  # The student may be in the next download.
            pins[key] = known | pins[key]
            continue
        # Either may change: the spelling by an edit, the slug when work arrives.
        names, pin = (
            [entry.owner.slug, f"as {entry.student}"],
            _pin(entry, seen, rubric),
        )
        if entry not in confirmed:
            pin |= next(filter(None, map(known.get, names)), {})
        pins[key].update(dict.fromkeys(names, pin))
        if why := _change(pin, _pin(entry, None, rubric)):
            doubted[entry.owner, why].append(f"{entry} ({entry.place})")
        else:
            standing.append(entry)
    for (handin, why), listed in doubted.items():
        handin.questions.append(
            f"{why} since this was entered: {'; '.join(listed)}. "
            f"Change or delete it, or keep it with `--confirm {quote(handin.called)}`."
        )
    folder.write_record(_RECORD, {"rows": pins})
    return standing


def _pin(entry: Entered, seen: Rubric | None, rubric: Rubric) -> Json:
    """A new entry is about what its author has seen: the last run, if there was one."""
    files = []
    for handin in entry.about:
        last = handin.last_result.get("handed_in", {})
        # A latecomer can be marked on arrival, but a zero for no work is not about theirs.
        is_past = seen and (last or entry.overrides)
        files.append(sorted((last if is_past else handin.handed_in).values()))
    scale = entry.scale(seen or rubric) or entry.scale(rubric)
    return {"files": files, "last_step": (seen or rubric).last_step, "total": scale}


def _change(then: Json, now: Json) -> str:
    if then["last_step"] != now["last_step"]:
        return f"The milestone has changed from step {then['last_step']}"
    if any(old != new for old, new in zip(then["files"], now["files"], strict=False)):
        return "Their files have changed"
    if now["total"] not in (0, then["total"]):
        return f"The scale has changed from {then['total']:g} to {now['total']:g}"
    return ""


def _checked(record: Json) -> Json:
    for pin in (pin for pins in record["rows"].values() for pin in pins.values()):
        pin.update(files=list(pin["files"]), total=float(pin["total"]))
    return record["rows"]
