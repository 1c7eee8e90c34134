"""Showing the instructor what looks copied, and leaving the files for other tools."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import count

from kata import course
from kata.common.text import and_more
from kata.course.rubric import Rubric
from kata.grading.batch import Judged
from kata.grading.copies.fingerprints import Located, free_classes, located
from kata.grading.copies.likeness import Likeness, likenesses
from kata.grading.entries.replacements import submission_of
from kata.grading.grade import Grade
from kata.grading.pages.rendering import template
from kata.grading.questions import Question
from kata.grading.results.folder import ResultsFolder
from kata.grading.student import Student

_MOST_PAGES = 200
_MOST_NAMED = 3
_PUBLISHED = "the published solution"


def flag_copies(
    grades: list[Grade], rubric: Rubric, folder: ResultsFolder
) -> list[tuple[Student, Student | str, str, str]]:
    """Flag the grades. Return each pair's names, what is alike, and its page if it has one."""
    what = {"code": " and ".join(free_classes(rubric.last_step)), "tests": "Test suite"}
    judged = {grade.student: grade.judged for grade in _with_own_work(grades)}
    one_a_team = {_team(student): student for student in judged}.values()
    pairs = _pairs({student: judged[student] for student in one_a_team}, rubric, folder)
    # Whose work a team's is like, by kind. None is the published solution.
    like: dict[object, dict[str, list[Student | None]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for pair in pairs:
        like[_team(pair.one)][pair.kind].append(pair.other)
        if pair.other:
            like[_team(pair.other)][pair.kind].append(pair.one)
    rows = []
    pages: dict[object, dict[str, str]] = defaultdict(dict)
    for number, pair in enumerate(_in_turn(pairs)):
        said = f"{what[pair.kind]}, {pair.share:.0%} alike"
        name = ""
        if number < _MOST_PAGES:
            both = list(filter(None, (pair.one, pair.other)))
            name = f"{pair.one.slug}--{pair.other.slug if pair.other else 'published'}"
            made_from = ascii([(str(who), judged[who].key) for who in both])
            page = partial(_side_by_side, pair, said, rubric)
            name = folder.draw(f"copies/{name}--{pair.kind}.html", made_from, page).name
            for who, other in (pair.one, pair.other), (pair.other, pair.one):
                if who:
                    shows = f"{what[pair.kind]} beside that of {_named(other)}"
                    pages[_team(who)][shows] = name
        rows.append((pair.one, pair.other or _PUBLISHED, said, name))
    for grade in grades:
        grade.copy_pages = pages[_team(grade.student)]
        for kind, others in like[_team(grade.student)].items():
            grade.ask(_flag(grade, kind, what[kind], others))
    return rows


def _pairs(
    works: dict[Student, Judged], rubric: Rubric, folder: ResultsFolder
) -> list[Likeness[Student]]:
    students, keys = list(works), tuple(each.key for each in works.values())
    if keys not in folder.likenesses:
        numbered = dict(enumerate(each.fingerprints for each in works.values()))
        folder.likenesses = {keys: list(likenesses(numbered, rubric))}
    return [
        Likeness(
            students[pair.one],
            None if pair.other is None else students[pair.other],
            pair.kind,
            pair.share,
            pair.solution,
        )
        for pair in folder.likenesses[keys]
    ]


def _flag(grade: Grade, kind: str, what: str, others: list[Student | None]) -> Question:
    names = [_named(other) for other in others]
    listed = "; ".join(names[:_MOST_NAMED]) + and_more(len(names) - _MOST_NAMED)
    slugs = " ".join(sorted(other.slug if other else "published" for other in others))
    return Question(
        "flag",
        f"{what}: much like that of {listed}.",
        {"accept": grade.score, "score": None},
        about=f"{kind} {grade.student.source.work.version} {slugs}",
    )


def _named(student: Student | None) -> str:
    return str(student or _PUBLISHED)


def _with_own_work(grades: list[Grade]) -> list[Grade]:
    return [g for g in grades if g.judged.modules and not g.student.partner]


def _in_turn(pairs: list[Likeness[Student]]) -> list[Likeness[Student]]:
    """One copy of each original comes first, so that no original uses up the pages."""
    turns: dict[object, Iterator[int]] = defaultdict(count)
    return sorted(pairs, key=lambda pair: next(turns[pair.other, pair.kind]))


def write_sources(grades: list[Grade], rubric: Rubric, folder: ResultsFolder) -> None:
    """As plain UTF-8, one folder a student, which is what JPlag and MOSS read."""
    read = lru_cache(maxsize=1)(submission_of)

    def text_of(student: Student, module: str) -> str:
        texts = {source.module: source.text for source in read(student).saved_sources}
        return texts.get(module, "")

    for grade in _with_own_work(grades):
        for module in grade.judged.modules:
            name = f"sources/students/{grade.student.slug}/{module[:60]}.py"
            folder.draw(name, grade.judged.key, partial(text_of, grade.student, module))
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
