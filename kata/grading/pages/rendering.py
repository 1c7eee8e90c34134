"""What the pages share. Everything in them is escaped by default."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from kata.common.text import printable
from kata.grading.sheets import number_text

_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RIGHT_TO_LEFT = re.compile(f"{_LETTER}+(?:[ ,.\u200c-]+{_LETTER}+)*")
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
    made.filters.update(
        number=number_text, prose=prose, own_words=own_words, heading=heading
    )
    return made


def heading(part: str) -> str:
    return part[:1].upper() + part[1:].replace("_", " ")


def prose(text: str) -> Markup:
    """A right-to-left name would otherwise draw the id beside it into the wrong place."""
    return Markup(_RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", str(own_words(text))))


def own_words(text: str) -> Markup:
    """For a text that may be right-to-left as a whole."""
    return Markup(
        re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(printable(text))))
    )
