"""Showing the instructor what looks copied, and leaving the files for other tools."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from kata import course
from kata.common.text import and_more
from kata.course.rubric import Rubric
from kata.grading.copies.fingerprints import Located, free_classes, located
from kata.grading.copies.likeness import Likeness, likenesses
from kata.grading.entries.adjustments import submission_of
from kata.grading.grade import Grade
from kata.grading.pages.rendering import template
from kata.grading.results.folder import ResultsFolder
from kata.grading.student import Student
from kata.submission import Submission

_MOST_PAGES = 200
_MOST_NAMED = 3
_PUBLISHED = "the published solution"


def flag_copies(
    fingerprints: Mapping[Student, Mapping[str, Sequence[int]]],
    grades: list[Grade],
    rubric: Rubric,
    folder: ResultsFolder,
) -> list[tuple[Student, Student | str, str, str]]:
    """Flag the grades. Return each pair's names, what is alike, and its page if it has one."""
    what = {"code": " and ".join(free_classes(rubric.last_step)), "tests": "Test suite"}
    students = [grade.student for grade in grades if grade.student in fingerprints]
    one_a_team = {_team(student): student for student in students}.values()
    pairs = list(likenesses({each: fingerprints[each] for each in one_a_team}, rubric))
    # Whose work a team's is like, by kind.
    like: dict[object, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for pair in pairs:
        like[_team(pair.one)][pair.kind].append(str(pair.other or _PUBLISHED))
        if pair.other:
            like[_team(pair.other)][pair.kind].append(str(pair.one))
    rows = []
    pages: dict[object, list[str]] = defaultdict(list)
    for number, pair in enumerate(_in_turn(pairs)):
        said = f"{what[pair.kind]}, {pair.share:.0%} alike"
        name = ""
        if number < _MOST_PAGES:
            name = f"{pair.one.slug}--{pair.other.slug if pair.other else 'published'}"
            page = _side_by_side(pair, said, rubric)
            name = folder.write(f"copies/{name}--{pair.kind}.html", page).name
            for who in filter(None, (pair.one, pair.other)):
                pages[_team(who)].append(name)
        rows.append((pair.one, pair.other or _PUBLISHED, said, name))
    for grade in grades:
        grade.copy_pages = pages[_team(grade.student)][:_MOST_NAMED]
        for kind, names in like[_team(grade.student)].items():
            listed = "; ".join(names[:_MOST_NAMED]) + and_more(len(names) - _MOST_NAMED)
            grade.attention.append(f"{what[kind]}: much like that of {listed}.")
    return rows


def _in_turn(pairs: list[Likeness[Student]]) -> list[Likeness[Student]]:
    """One copy of each original comes first, so that no original uses up the pages."""
    turns: dict[object, Iterator[int]] = defaultdict(count)
    return sorted(pairs, key=lambda pair: next(turns[pair.other, pair.kind]))


def write_sources(student: Student, work: Submission, folder: ResultsFolder) -> None:
    """As plain UTF-8, one folder a student, which is what JPlag and MOSS read."""
    for source in work.saved_sources:
        name = f"sources/students/{student.slug}/{source.module[:60]}.py"
        folder.write(name, source.text)


def write_what_was_given(rubric: Rubric, folder: ResultsFolder) -> None:
    paths = [rubric.steps[0].folder / course.CODE_FILE]
    for step in rubric.steps:
        paths += step.folder.glob(course.GIVEN_TESTS)
        paths += [step.folder / name for name in step.supplies]
    for path in paths:
        folder.write(f"sources/given/{path.name}", path.read_bytes())


def _team(student: Student) -> object:
    return student.source.team or student.source


def _side_by_side(pair: Likeness[Student], said: str, rubric: Rubric) -> str:
    other = submission_of(pair.other) if pair.other else pair.solution
    assert other
    left = list(located(submission_of(pair.one), pair.kind, rubric))
    right = list(located(other, pair.kind, rubric))
    sides = [
        _side(pair.one, left, right),
        _side(pair.other or _PUBLISHED, right, left),
    ]
    return template("copy.html").render(said=said, sides=sides)


def _side(who: object, own: list[Located], other: list[Located]) -> object:
    """Return a name, the lines to show of each file, and the lines to mark."""
    shared = {each.fingerprint for each in other}
    marked = {(at.source.name, at.line) for at in own if at.fingerprint in shared}
    excerpts = []
    for source in dict.fromkeys(each.source for each in own):
        lines = [each.line for each in own if each.source == source]
        numbered = list(enumerate(source.lines, 1))
        excerpts.append(
            (source.name, numbered[max(min(lines) - 8, 0) : max(lines) + 2])
        )
    return str(who), excerpts, marked
