"""What the pages share. Everything in them is escaped by default."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from kata.common.text import printable
from kata.grading.sheets import number_text

SHARED_TEMPLATES = Path(__file__).with_name("templates")


def template(name: str) -> Template:
    return environment().get_template(name)


@cache
def environment() -> Environment:
    made = Environment(
        loader=FileSystemLoader(SHARED_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    made.filters.update(number=number_text, prose=prose, heading=heading)
    return made


def heading(part: str) -> str:
    return part[:1].upper() + part[1:].replace("_", " ")


def prose(text: str) -> Markup:
    return Markup(
        re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(printable(text))))
    )
