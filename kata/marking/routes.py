"""The addresses of the page, and what each does."""

from functools import partial
from pathlib import Path

from flask import Blueprint, Response, abort, redirect, request, send_file, url_for
from jinja2 import FileSystemLoader
from werkzeug.wrappers import Response as AnyResponse

from kata.common.errors import KataError
from kata.grading.entries.replacements import submission_of
from kata.grading.pages.class_page import who_needs_help
from kata.grading.pages.rendering import SHARED_TEMPLATES, environment
from kata.marking import views
from kata.marking.answering import answer
from kata.marking.entering import ACTIONS, Entering
from kata.marking.exports import use_the_export
from kata.marking.marker import Marker
from kata.marking.own_files import OwnFiles
from kata.marking.talk import questions_on

_HERE = Path(__file__).parent
_TEMPLATES = environment().overlay(
    loader=FileSystemLoader([_HERE / "templates", SHARED_TEMPLATES])
)
_REFUSED = 409


def routes_for(marker: Marker) -> Blueprint:
    """A form is sent to the page that it is on, which is then drawn again."""
    pages = Blueprint("mark", __name__, static_folder="static")

    @pages.route("/", methods=["GET", "POST"])
    def whole_class() -> Response:
        return _after_the_form(marker, "")

    @pages.route("/student/<slug>", methods=["GET", "POST"])
    def student(slug: str) -> Response:
        return _after_the_form(marker, slug)

    @pages.get("/talk/<slug>")
    def talk(slug: str) -> str:
        now = marker.standing()
        grade = now.grade_of(slug)
        questions = questions_on(submission_of(grade.student), now.run.rubric)
        return _page("talk.html", grade=grade, questions=questions)

    @pages.get("/help")
    def who_needs_it() -> str:
        now = marker.standing()
        shown = who_needs_help(now.summary.grades, now.run.rubric, marker.folder)
        return _page("needs_help.html", **shown)

    @pages.get("/copies/<name>")
    def copies(name: str) -> Response:
        if name not in [page for *_, page in marker.standing().summary.copies]:
            abort(404)
        return send_file(marker.folder.root / "copies" / name)

    @pages.get("/index.html")
    def back_from_the_copies() -> AnyResponse:
        return redirect(url_for(".whole_class"))

    @pages.get("/download/<name>")
    def download(name: str) -> Response:
        now = marker.standing()
        paths = {path.name: path for path in now.summary.files.values()}
        if name not in paths:
            raise KataError(
                "Something has been entered since. Write the results again."
            )
        return send_file(paths[name], as_attachment=True)

    @pages.errorhandler(KataError)
    @pages.errorhandler(OSError)
    def trouble(error: Exception) -> tuple[str, int]:
        return _page("trouble.html", said=_in_words(error)), _REFUSED

    return pages


def _after_the_form(marker: Marker, slug: str) -> Response:
    """Draw that student's page, or the class's."""
    said, status = "", 200
    if slug and request.form.get("do") == "undo":
        # Or they might retype a mark for the wrong one.
        slug = marker.last_student or slug
    try:
        said = _do(marker) if request.method == "POST" else ""
    except (KataError, OSError) as error:
        said, status = f"Not saved. {_in_words(error)}", _REFUSED
    told = {"said": said, "is_refused": status != 200}
    now = marker.standing()
    if grade := now.by_slug.get(slug):
        told["address"] = url_for(".student", slug=slug)
        page = _page("student.html", **told, **views.student_view(marker, now, grade))
    else:  # They may just have been dropped.
        told["address"] = url_for(".whole_class")
        page = _page("class.html", **told, **views.class_view(marker, now))
    return Response(page, status)


def _do(marker: Marker) -> str:
    """Return what was done."""
    form = request.form
    match form["do"]:
        case "undo":
            return marker.undo()
        case "answer":
            return answer(marker, form)
        case "share":
            return marker.change(_take_a_share, form["seen"])
        case "bring back":
            return marker.change(partial(_bring_back, marker), form["seen"])
        case "write":
            return _write(marker)
    now, action = marker.standing(), ACTIONS.get(form["do"]) or abort(400)
    grade = now.grade_of(form["student"])
    if form["version"] != views.version_of(grade):
        raise KataError(
            "They have handed in again. The page now shows their new files."
        )
    return marker.change(
        lambda files: action(Entering(form, grade, now, files)),
        form["seen"],
        [grade.student],
    )


def _take_a_share(files: OwnFiles) -> str:
    files.comments.share = request.form["share"]
    return f"You mark: {files.comments.share or 'everyone'}."


def _bring_back(marker: Marker, files: OwnFiles) -> str:
    entry = views.drops(marker.standing(), files).get(request.form["entry"])
    if not entry:
        raise KataError("That entry is no longer there.")
    files.take_back(entry)
    return f"Brought {entry.owner} back."


def _write(marker: Marker) -> str:
    form, export = request.form, request.files.get("export")
    if export and export.filename:
        saved = form.get("saved", 0, type=int) / 1000
        use_the_export(
            marker, export.filename, export.read(), saved, form.get("column", "")
        )
    else:
        marker.write_the_results()
    return "The results are written."


def _page(template: str, **shown: object) -> str:
    usual = {
        "said": "",
        "is_refused": False,
        "address": request.path,
        "home": url_for(".whole_class"),
    }
    return _TEMPLATES.get_template(template).render(usual | shown)


def _in_words(error: Exception) -> str:
    if isinstance(error, PermissionError):
        return f"{error.filename} cannot be written. Is it open in a spreadsheet?"
    if isinstance(error, OSError):
        return f"{error.strerror}: {error.filename}"
    return str(error)
