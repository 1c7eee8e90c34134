"""Who marks whom. Markers need no contact to agree on it."""

from kata.grading.grade import Grade

_MOST_MARKERS = 8


def shares_of(grades: list[Grade]) -> dict[str, list[Grade]]:
    """Return each section, and each equal part of the class, by its name."""
    markable = [grade for grade in grades if _has_own_work(grade)]
    shares = {"": markable}
    for section in sorted({grade.student.section for grade in markable} - {""}):
        shares[f"Section {section}"] = [
            g for g in markable if g.student.section == section
        ]
    # A slug is the same in every copy of the folder, with or without the gradebook.
    in_order = sorted(markable, key=lambda grade: grade.student.slug)
    for markers in range(2, _MOST_MARKERS + 1):
        for index in range(markers):
            own = set(in_order[index::markers])
            shares[f"Share {index + 1} of {markers}"] = [
                g for g in markable if g in own
            ]
    return shares


def next_unmarked(after: Grade | None, share: list[Grade]) -> Grade | None:
    """It goes round, to any whom the marker passed over."""
    start = share.index(after) + 1 if after in share else 0
    others = [grade for grade in share[start:] + share[:start] if grade is not after]
    return next(filter(lacks_a_mark, others), None)


def lacks_a_mark(grade: Grade) -> bool:
    return any(question.kind == "unmarked" for question in grade.open_questions)


def _has_own_work(grade: Grade) -> bool:
    return bool(grade.judged.report["files"]) and not grade.student.partner
