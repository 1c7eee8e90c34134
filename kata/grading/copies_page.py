"""Showing the instructor what looks copied, and leaving the files for other tools."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from kata import course
from kata.course.rubric import Rubric
from kata.grading.adjustments import submission_of
from kata.grading.copies import Likeness, likenesses
from kata.grading.fingerprints import free_classes, located
from kata.grading.folder import ResultsFolder
from kata.grading.grade import Grade
from kata.grading.pages import template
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
    like: dict[object, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    ranked = []
    so_far: Counter[object] = Counter()
    one_a_team = {_team(student): student for student in fingerprints}.values()
    for pair in likenesses({h: fingerprints[h] for h in one_a_team}, rubric):
        like[_team(pair.one)][pair.kind].append(str(pair.other or _PUBLISHED))
        like[pair.other and _team(pair.other)][pair.kind].append(str(pair.one))
        so_far[pair.other, pair.kind] += 1
        ranked.append((so_far[pair.other, pair.kind], pair))
    for grade in grades:
        for kind, names in like[_team(grade.student)].items():
            more = (
                f" and {len(names) - _MOST_NAMED} more" if names[_MOST_NAMED:] else ""
            )
            grade.attention.append(
                f"{what[kind]}: much like that of {'; '.join(names[:_MOST_NAMED])}{more}."
            )
    rows = []
    pages: dict[object, list[str]] = defaultdict(list)
    # One widely copied text must not use up the pages.
    for count, (_, pair) in enumerate(sorted(ranked, key=lambda each: each[0])):
        said = f"{what[pair.kind]}, {pair.share:.0%} alike"
        name = ""
        if count < _MOST_PAGES:
            name = f"{pair.one.slug}--{pair.other.slug if pair.other else 'published'}"
            page = _side_by_side(pair, said, rubric)
            name = folder.write(f"copies/{name}--{pair.kind}.html", page).name
            for who in filter(None, (pair.one, pair.other)):
                pages[_team(who)].append(name)
        rows.append((pair.one, pair.other or _PUBLISHED, said, name))
    for grade in grades:
        grade.copy_pages = pages[_team(grade.student)][:_MOST_NAMED]
    return rows


def write_sources(name: str, submission: Submission, folder: ResultsFolder) -> None:
    """As plain UTF-8, one folder a student, which is what JPlag and MOSS read."""
    for source in submission.sources:
        if not (submission.has_inline_tests and source in submission.tests):
            folder.write(f"sources/{name}/{source.module[:60]}.py", source.text)


def write_what_was_given(rubric: Rubric, folder: ResultsFolder) -> None:
    for path in (
        [course.all_steps()[0].folder / course.CODE_FILE]
        + [step.given_tests for step in rubric.steps if not step.is_on_their_own]
        + [step.folder / name for step in rubric.steps for name in step.supplies]
    ):
        folder.write(f"sources/given/{path.name}", path.read_bytes())


def _team(student: Student) -> object:
    return student.source.team or student.source


def _side_by_side(pair: Likeness[Student], said: str, rubric: Rubric) -> str:
    works = [submission_of(who) for who in (pair.one, pair.other) if who]
    works += [pair.solution] if pair.solution else []
    found = [list(located(work, pair.kind, rubric)) for work in works]
    shared = set.intersection(
        *({fingerprint for fingerprint, _, _ in each} for each in found)
    )
    sides = []
    for who, places in zip([pair.one, pair.other or _PUBLISHED], found, strict=True):
        lines, marked = defaultdict(list), set()
        for fingerprint, source, line in places:
            lines[source].append(line)
            marked |= {(source.name, line)} if fingerprint in shared else set()
        excerpts = [
            (
                source.name,
                [*enumerate(source.lines, 1)][max(min(own) - 8, 0) : max(own) + 2],
            )
            for source, own in lines.items()
        ]
        sides.append((str(who), excerpts, marked))
    return template("copy.html").render(said=said, sides=sides)
