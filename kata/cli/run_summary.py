"""What `kata grade` prints when it has finished."""

from collections.abc import Iterator
from shlex import quote

from kata.common.terminal import say, say_verbatim
from kata.common.text import counted, shorten
from kata.grading.pages.to_do import ToDo, to_do_in
from kata.grading.request import GradeRequest
from kata.grading.summary import Summary

_MOST_LISTED = 15
_LONGEST = 800


def show_summary(summary: Summary, request: GradeRequest) -> None:
    grades = summary.grades
    fresh = sum(grade.judged.is_fresh for grade in grades)
    say(
        f"{counted(len(grades), 'student')}: {fresh} graded, "
        f"{len(grades) - fresh} unchanged since the last run.",
        "bold",
    )
    say(f"The scores are for {summary.scope}.")
    to_do = [list(_lines_of(item)) for item in to_do_in(summary, request)]
    _show_list(f"Still to do: {len(to_do)}", to_do)
    _show_list("Not graded", [[f"{path} - {why}"] for path, why in summary.left_out])
    _show_list("Also", [[str(notice)] for notice in summary.notices])
    say()
    for what, path in summary.files.items():
        say_verbatim(f"{what}: {path}")
    say_verbatim(
        f"To mark the work, and answer: kata mark {quote(str(request.folder.root))}"
    )


def _lines_of(item: ToDo) -> Iterator[str]:
    if len(item.offers) == 1:
        (offer,), (first, *others) = item.offers, item.texts
        yield from (f"{offer.grade.student}: {first}", *others)
        yield f"{item.holds} {offer.said}"
        return
    yield " ".join([*item.texts, item.holds])
    if not any(offer.said for offer in item.offers):
        yield "; ".join(str(offer.grade.student) for offer in item.offers)
        return
    for offer in item.offers[:_MOST_LISTED]:
        yield f"{offer.grade.student}: {offer.said}"
    yield _more_than_listed(len(item.offers))


def _show_list(heading: str, items: list[list[str]]) -> None:
    if items:
        say(f"\n{heading}", "bold")
    for first, *others in items[:_MOST_LISTED]:
        say(_on_one_line(first), indent=2, hang=2)
        for line in filter(None, others):
            say(_on_one_line(line), indent=4)
    if more := _more_than_listed(len(items)):
        say(more, indent=2)


def _more_than_listed(count: int) -> str:
    more = count - _MOST_LISTED
    return f"... and {more} more, in the report." if more > 0 else ""


def _on_one_line(text: str) -> str:
    return shorten(" ".join(text.split()), _LONGEST)
