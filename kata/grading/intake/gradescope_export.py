"""Who handed in each folder of Gradescope's export, and when."""

import base64
import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from kata.common.errors import KataError
from kata.common.formats import DAMAGE, Json, record_from
from kata.common.text import decode

METADATA_FILE = "submission_metadata.yml"
# The results of every attempt are nearly all of the file, and YAML is slow to read.
# Each is a key, and then the lines that are empty, further in, or items of its list.
_RESULTS = re.compile(rb"^( +):(?:results|history):.*\n(?:\1[ -].*\n| *\r?\n)*+", re.M)
# Ruby may end a document in the middle of the file.
_END_OF_A_DOCUMENT = re.compile(r"^\.\.\.$", re.M)


@dataclass(frozen=True)
class Submitter:
    name: str = ""
    sid: str = ""
    email: str = ""


@dataclass(frozen=True)
class Exported:
    submitters: list[Submitter]
    # Later submissions sort later. Empty if the file does not say.
    order: tuple[int, ...]


def submissions_in(metadata: bytes) -> dict[str, Exported]:
    """Return them by folder."""
    # Slow to import, and most classes have no use for it.
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    text = decode(_RESULTS.sub(b"", metadata + b"\n"))
    # "base" leaves every value as text, so the id 007 keeps its zeros.
    reader = YAML(typ="base")
    reader.constructor.add_constructor("!binary", _from_binary)
    try:
        folders = reader.load(_END_OF_A_DOCUMENT.sub("", text)) or {}
        return {folder: _exported(about) for folder, about in folders.items()}
    except (YAMLError, *DAMAGE):
        raise KataError(
            f"{METADATA_FILE} is damaged. Export the submissions again."
        ) from None


def _from_binary(_: object, node: Any) -> str:
    """Ruby writes some names with accents in that way."""
    return decode(base64.b64decode(node.value))


def _exported(about: Json) -> Exported:
    submitters = [_submitter(each) for each in about.get(":submitters", [])]
    return Exported(submitters, _order(about.get(":created_at", "")))


def _submitter(written: Json) -> Submitter:
    """Gradescope is written in Ruby, whose keys start with a colon."""
    plain = {key.removeprefix(":"): value for key, value in written.items()}
    return record_from(Submitter, plain)


def _order(time: str) -> tuple[int, ...]:
    without_a_gap = re.sub(r" (?=[Z+-])", "", time)
    try:
        return (int(datetime.fromisoformat(without_a_gap).timestamp()),)
    except ValueError:
        return ()
