"""What each page shows."""

from collections import Counter

from kata.common.formats import Json
from kata.grading.batch import whole_report
from kata.grading.entries.comments import comment_files
from kata.grading.entries.instructor_entries import InstructorEntry
from kata.grading.entries.replacements import submission_of
from kata.grading.grade import Grade
from kata.grading.pages.grouping import missed_bugs
from kata.grading.pages.teach_again import steps_reached
from kata.grading.results.class_files import TO_IMPORT, TO_UPLOAD
from kata.judge import catalog
from kata.marking.buttons import all_asked, asked_about, grouped
from kata.marking.entering import key_of
from kata.marking.listing import listing_of
from kata.marking.marker import Marker, Standing
from kata.marking.own_files import OwnFiles
from kata.marking.shares import lacks_a_mark, next_unmarked, shares_of


def class_view(marker: Marker, now: Standing) -> Json:
    view = _common(marker, now)
    summary = now.summary
    return view | {
        "groups": grouped(all_asked(now, view["files"])),
        "first": next_unmarked(None, view["share"]) or next(iter(view["share"]), None),
        "reached": steps_reached(summary.grades, now.run.rubric),
        "held_back": [grade for grade in summary.everyone if not grade.may_be_imported],
        "drops": drops(now, view["files"]),
        "to_import": summary.files.get(TO_IMPORT),
        "to_upload": summary.files.get(TO_UPLOAD),
    }


def student_view(marker: Marker, now: Standing, grade: Grade) -> Json:
    view = _common(marker, now)
    rubric, share = now.run.rubric, view["share"]
    report, work = (
        whole_report(grade.judged, marker.folder),
        submission_of(grade.student),
    )
    abouts = {check.id: check.about for check in catalog.graded_checks(rubric)}
    walk = share if grade in share else now.summary.everyone
    index = walk.index(grade)
    after = next(iter(walk[index + 1 :]), None)
    return view | {
        **_of_all_markers(marker, now, grade),
        "grade": grade,
        "version": version_of(grade),
        "listing": listing_of(grade, work, report, abouts),
        "refused": report["refused_line"],
        "missed": missed_bugs(report)
        if report["ran"] and not report["no_tests"]
        else [],
        "asked": asked_about(grade, now, view["files"]),
        "entries": grade.student.entered_with_partners,
        "key_of": key_of,
        "before": walk[index - 1] if index else None,
        "after": after,
        "next": next_unmarked(grade, share) if rubric.by_hand else after,
    }


def drops(now: Standing, files: OwnFiles) -> dict[str, InstructorEntry]:
    """Someone who was dropped has no page on which to take that back."""
    entries = [e for each in now.summary.dropped for e in each.entered]
    return {key_of(e): e for e in entries if "drop" in e.words and files.is_own(e)}


def version_of(grade: Grade) -> str:
    """A form carries it, so that nothing is entered about files that the marker has not seen."""
    return grade.student.source.work.version


def _common(marker: Marker, now: Standing) -> Json:
    files = marker.own_files(now)
    shares = shares_of(now.summary.everyone)
    share = shares.get(files.comments.share, shares[""])
    return {
        "marker": marker,
        "now": now,
        "rubric": now.run.rubric,
        "files": files,
        "shares": shares,
        "share": share,
        "unmarked": sum(map(lacks_a_mark, share)),
    }


def _of_all_markers(marker: Marker, now: Standing, grade: Grade) -> Json:
    files = comment_files(marker.folder.root).values()
    wordings = [each for file in files for each in file.wordings.items()]
    given = {
        (g.wording, g.id, g.student) for file in files for g in file.given.values()
    }
    return {
        "wordings": dict(sorted(wordings, key=lambda each: each[1].saved_at)),
        "uses": Counter(wording for wording, *_ in given),
        "rulings": [
            (file.marker, index, ruling)
            for file in files
            for index, ruling in enumerate(file.overruled)
            if now.directory.best_fit(ruling.id, ruling.student) is grade.student
        ],
    }
