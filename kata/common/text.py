"""Text as people save it, and text that is safe to show."""

import hashlib
import re
import unicodedata
from functools import lru_cache

# A few names are too little to tell one eight-bit code page from its neighbours.
WESTERN = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Terminal controls, direction overrides, and halves of surrogate pairs.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


@lru_cache(maxsize=128)  # The watch screen meets the same files and names at each save.
def encoding_of(data: bytes, among: tuple[str, ...] | None = None) -> str:
    """Return the encoding that the file declares, or that most likely saved it."""
    # charset_normalizer takes some valid UTF-8 with suit symbols for another encoding.
    import chardet

    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.ALL,
        include_encodings=among,
        max_bytes=len(data) + 1,
    )
    return found["encoding"] or "utf-8"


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


def with_a_capital(text: str) -> str:
    """`str.capitalize` would put all the rest in lower case."""
    return text[:1].upper() + text[1:]


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def and_more(count: int) -> str:
    """Return the end of a list from which so many were left out."""
    return f" and {count} more" if count > 0 else ""


def class_of(method: str) -> str:
    """Return "Deck" for "Deck.get", and for "Deck" itself."""
    return method.partition(".")[0]


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def function_of(test: str) -> str:
    """Return a test's name without the parameters that `parametrize` adds."""
    return test.partition("[")[0]
