"""Text as people save it, and text that is safe to show."""

import codecs
import re
import unicodedata

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
# Terminal controls, direction overrides, and halves of surrogate pairs.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def encoding_of(data: bytes) -> str:
    """Return the encoding that an editor or a spreadsheet most likely used."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:200]
    if start.count(0) > len(start) // 4:
        return (
            "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
        )
    for encoding in ("utf-8", "cp1252"):
        try:
            data.decode(encoding)
        except UnicodeDecodeError:
            continue
        return encoding
    return "latin-1"


def decode(data: bytes) -> str:
    """Return a file's text with plain newlines, whatever saved it."""
    text = data.decode(encoding_of(data), errors="replace")
    return re.sub(r"\r*\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x00\x1a")


def printable(text: str) -> str:
    """Return text that cannot steer a terminal."""
    return _UNPRINTABLE.sub("?", text)


def plain_words(name: str) -> list[str]:
    """Return a name's words in lower case, without accents."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", plain)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")
