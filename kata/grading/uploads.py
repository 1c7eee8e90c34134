"""Feedback in the form that a platform's bulk upload takes."""

import io
import json
import re
import textwrap
import zipfile
from collections.abc import Callable, Iterable, Iterator
from html.parser import HTMLParser
from pathlib import Path, PurePosixPath

from kata.grading.grade import Grade, Remark
from kata.grading.handin import Handin
from kata.text import decode, printable

_BLOCKS = ("p", "div", "tr", "li", "br", "h1", "h2", "h3", "summary")
_UNSEEN = ("style", "script", "title")


def feedback_zip(pages: dict[Handin, Path]) -> tuple[bytes, list[Remark]]:
    remarks = []

    def files() -> Iterator[tuple[str, bytes]]:
        for handin, page in sorted(pages.items(), key=lambda item: item[0].slug):
            names = sorted(handin.uploads, key=lambda name: "test" not in name.lower())
            by_suffix = {PurePosixPath(name).suffix.lower(): name for name in names}
            if suffix := next((each for each in _FORMS if each in by_suffix), None):
                yield by_suffix[suffix], _FORMS[suffix](page.read_bytes())
            elif not handin.is_absent and handin.platform == "Canvas":
                said = "handed in no file under whose name feedback would open. Send their page."
                remarks.append(Remark(said, str(handin)))

    return _zipped(files()), remarks


def shows_another_score(page: Path, grade: Grade) -> bool:
    text = _as_text(page.read_bytes()).replace(grade.full_name, "")
    shown = re.findall(r"(\d+(?:\.\d+)?)\s+of\s+(\d+(?:\.\d+)?)", text)
    scores = [(float(score), float(most)) for score, most in shown]
    return bool(scores) and (grade.score, round(grade.max_score, 2)) not in scores


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self._tag = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._tag = tag
        if tag in _BLOCKS and not self.text.endswith("  "):
            self.text = self.text.rstrip() + "\n" * (1 + tag.startswith("h"))
        elif tag in ("td", "th") and not self.text.endswith("\n"):
            self.text += "  "

    def handle_endtag(self, tag: str) -> None:
        self._tag = ""
        if tag in _BLOCKS:
            self.text = self.text.rstrip() + "\n"

    def handle_data(self, data: str) -> None:
        if self._tag not in _UNSEEN and data.strip("\n"):
            self.text += data.replace("\n", " ")


def _as_text(page: bytes) -> str:
    parser = _Text()
    parser.feed(decode(page))
    parser.close()
    lines = printable(parser.text).strip().splitlines()
    return "\n".join(
        textwrap.fill(line, 86, subsequent_indent="    ") for line in lines
    )


def _as_comments(page: bytes) -> bytes:
    return "".join(f"# {line}\n" for line in _as_text(page).split("\n")).encode()


def _as_notebook(page: bytes) -> bytes:
    cell = {"cell_type": "raw", "metadata": {}, "source": _as_text(page)}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]}
    return json.dumps(notebook).encode()


def _zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


# Canvas shows feedback under the name of the student's own file. The best form comes first.
_FORMS: dict[str, Callable[[bytes], bytes]] = {
    ".html": bytes,
    ".zip": lambda page: _zipped([("feedback.html", page)]),
    ".py": _as_comments,
    ".txt": _as_comments,
    ".ipynb": _as_notebook,
}
