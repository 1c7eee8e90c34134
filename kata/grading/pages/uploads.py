"""Feedback in the form that a platform's bulk upload takes."""

import html
import json
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from textwrap import fill

from kata.common.files import zipped
from kata.common.text import decode, digest_of, printable
from kata.grading.grade import Grade
from kata.grading.results.folder import ResultsFolder
from kata.grading.student import Student

# Canvas shows feedback under the name of the student's own file. The best form comes first.
_FORMS = (".html", ".zip", ".py", ".txt", ".ipynb")


def feedback_zip(
    grades: list[Grade], folder: ResultsFolder
) -> tuple[bytes, list[Student]]:
    """Return the zip, and the students whose page it lacks."""
    lacking = []

    def files() -> Iterator[tuple[str, bytes]]:
        for grade in grades:
            student = grade.student
            names = sorted(_names(student), key=lambda name: "test" not in name.lower())
            by_suffix = {PurePosixPath(name).suffix.lower(): name for name in names}
            if suffix := next((each for each in _FORMS if each in by_suffix), None):
                page = grade.page.read_bytes()
                yield by_suffix[suffix], _in_its_form(page, suffix, folder)
            elif student.partner or not student.is_absent:
                lacking.append(student)

    return zipped(files()), lacking


def _names(student: Student) -> list[str]:
    """A partner's page is named after the upload of the one who handed in."""
    source = student.source
    if student.work.uploads or source.team or student.platform != source.platform:
        return student.work.uploads
    who = re.sub(r"[^\w .-]|[\d_]", "", student.name)
    if student.platform == "Canvas":
        who = re.sub(r"\W", "", who.lower())
    ends = [name.partition(f"_{source.id}_")[2] for name in source.work.uploads]
    return [f"{who}_{student.id}_{end}" for end in ends if end]


def shows_another_score(page: Path, grade: Grade) -> bool:
    text = _as_text(page.read_bytes()).replace(grade.name, "")
    shown = re.findall(r"(\d+(?:\.\d+)?)\s+of\s+(\d+(?:\.\d+)?)", text)
    scores = [(float(score), float(most)) for score, most in shown]
    return bool(scores) and (grade.score, round(grade.max_score, 2)) not in scores


def _as_text(page: bytes) -> str:
    text = re.sub(r"(?s)<(style|script|title)>.*?</\1>|\n", " ", decode(page))
    text = re.sub(r'<span class="quiet page-only">.*?</span>', "", text)
    text = re.sub(r"</?(p|div|tr|li|br|summary)\b[^>]*>|</h\d>", "\n", text)
    text = re.sub(r"\n\s*\n", "\n", re.sub(r"</t[dh]>\n*<t[dh][^>]*>\n*", "  ", text))
    text = html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"<h\d", "\n<h", text)))
    lines = printable(text).strip().splitlines()
    return "\n".join(fill(line.strip(), 86, subsequent_indent="    ") for line in lines)


def _remembered_text(page: bytes, folder: ResultsFolder) -> str:
    """Working it out for a whole class takes seconds."""
    key = digest_of(page)
    record = folder.remembered(key)
    if not record:
        record = {"text": _as_text(page)}
        folder.remember(key, record)
    return record["text"]


def _in_its_form(page: bytes, suffix: str, folder: ResultsFolder) -> bytes:
    if suffix == ".html":
        return page
    if suffix == ".zip":
        return zipped([("feedback.html", page)])
    text = _remembered_text(page, folder)
    if suffix != ".ipynb":
        return "".join(f"# {line}\n" for line in text.split("\n")).encode()
    cell = {"cell_type": "raw", "metadata": {}, "source": text}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]}
    return json.dumps(notebook).encode()
