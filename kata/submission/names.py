"""What the name of a student's file says about it."""

import re

from kata.submission.model import MAIN_MODULE

DEFINES_A_TEST = re.compile(r"^[ \t]*(?:async )?def test", re.M)
_PYTHON_SUFFIX = re.compile(r"(\.pyw?|\.ipynb)+(\.txt)?$", re.I)
# A browser numbers a second download before its last suffix: "war.tar (1).gz".
ARCHIVE_SUFFIX = re.compile(r"\.(zip|tgz|tar([ (\d)-]*\.(gz|bz2|xz))?)$", re.I)
_OTHER_ARCHIVE = re.compile(r"\.(7z|rar|gz|bz2|xz|zst|zipx|sitx?|dmg|iso|cab)$", re.I)
_COPY_MARK = re.compile(
    r"(\s*\(\d+\)|-\d{1,2}|-[0-9a-f]{8}-[0-9a-f-]{27}|( -)? copy( \d+)?| \d+)+$", re.I
)


def plain_stem(name: str) -> str:
    """Return "war" for "War (1).py.txt", "war-2.py" and their like."""
    stem = _PYTHON_SUFFIX.sub("", name.strip())
    return re.sub(r"\W", "_", _COPY_MARK.sub("", stem).casefold())


def is_python(name: str) -> bool:
    return bool(_PYTHON_SUFFIX.search(name.strip()))


def is_closed_archive(name: str) -> bool:
    return bool(_OTHER_ARCHIVE.search(name)) and not ARCHIVE_SUFFIX.search(name)


def is_test_name(name: str, text: str = "") -> bool:
    """Whether a file or a class is named as tests are: "WarTest", but not "war_latest".

    A name such as "cardtests" could be either, so there the text decides.
    """
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    if any(re.match(f"({MAIN_MODULE}|unit)?test", word, re.I) for word in words):
        return True
    return "test" in name.casefold() and bool(DEFINES_A_TEST.search(text))
