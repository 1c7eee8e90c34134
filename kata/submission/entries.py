"""Folders and archives as one flat list of files. Nothing is ever unpacked to disk."""

import contextlib
import importlib
import io
import os
import re
import stat
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from kata import course
from kata.common.errors import KataError
from kata.common.text import WESTERN, encoding_of
from kata.submission.names import ARCHIVE_SUFFIX

MEGABYTE = 2**20
MAX_BYTES = 100 * MEGABYTE
MAX_FILES = 5000
MAX_DEPTH = 3
_CLUTTER_FOLDERS = {"__macosx", "__pycache__", "site-packages", "node_modules", "venv"}
_CLUTTER_FILES = {".ds_store", "thumbs.db", "desktop.ini"}
# What editors and their checkers write beside a file while it is being typed.
_SCRATCH_COPY = re.compile(
    r"^(flycheck_|\.#|~|tempCodeRunnerFile\.)|_flymake\w*\.py$|\.py\.\w{6,}\.py$"
)
# By name, because a Python may be built without some of them.
_UNPACKERS = {"gz": "gzip", "bz2": "bz2", "xz": "lzma"}
_UTF8_NAMES = 0x800
_ENCRYPTED = 0x1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)


class Refused(KataError):
    """Files that are past a limit, unsafe or damaged."""


@dataclass(frozen=True)
class Entry:
    path: PurePosixPath
    size: int
    read: Callable[[], bytes]
    is_link: bool = False

    @property
    def is_archive(self) -> bool:
        return bool(ARCHIVE_SUFFIX.search(self.path.name)) and not self.is_link

    @property
    def is_history(self) -> bool:
        return self.path.match(course.HISTORY_FILE.replace(".", "*."))

    @property
    def leaves_folder(self) -> bool:
        return ".." in self.path.parts or bool(re.match(r"/|\w:/", str(self.path)))

    @property
    def is_clutter(self) -> bool:
        """Whether a tool made this file, rather than a person."""
        *folders, name = self.path.parts
        return not self.leaves_folder and (
            name.startswith("._")
            or bool(_SCRATCH_COPY.search(name))
            or name.lower() in _CLUTTER_FILES
            or (self.is_history and self.size > MEGABYTE)
            or any(map(_is_clutter_folder, folders))
        )

    def at(self, *parts: str) -> "Entry":
        return replace(self, path=PurePosixPath(*parts))


def entries_in(
    path: Path, *, recursive: bool = True, whole_class: bool = False
) -> list[Entry]:
    """Return the files of a folder or an archive, with paths relative to it."""
    if path.is_dir():
        # One student's folder is refused past the limit, so there is no use in going on.
        most = None if whole_class else 2 * MAX_FILES
        return list(islice(_walk(path, PurePosixPath(), recursive), most))
    if not path.exists():
        raise KataError(f"There is no file or folder at {path}.")
    return _archive_entries(path, path.name, MAX_BYTES * (10 if whole_class else 1))


def file_entry(path: Path) -> Entry:
    name = PurePosixPath(_plain_name(path.name))
    return Entry(name, path.stat().st_size, partial(_read_file, path))


def entry_of(path: str, data: bytes) -> Entry:
    return Entry(PurePosixPath(path), len(data), lambda: data)


def opened(archive: Entry) -> list[Entry]:
    """Return the files of an archive that is itself an entry."""
    _check_limits(1, archive.size)
    return _archive_entries(io.BytesIO(archive.read()), archive.path.name, MAX_BYTES)


def with_archives_opened(entries: Iterable[Entry]) -> list[Entry]:
    """Return one student's files, with each archive replaced by a folder of its name."""
    found: list[Entry] = []
    count = size = 0
    waiting = [(entry, 0) for entry in entries]
    while waiting:
        entry, depth = waiting.pop()
        if entry.leaves_folder:
            raise Refused(f"the path {entry.path} leads out of its folder")
        if entry.is_clutter:
            continue
        if depth:  # A loose file that is never read, such as a video, costs nothing.
            size += entry.size
        if depth or not entry.is_archive:
            count += 1
        _check_limits(count, size)
        if not entry.is_archive:
            found.append(entry)
        elif depth == MAX_DEPTH:
            raise Refused(f"archives are nested more than {MAX_DEPTH} deep")
        else:
            for inner in opened(entry):
                inside = inner.at(*entry.path.parts, *inner.path.parts)
                waiting.append((inner if inner.leaves_folder else inside, depth + 1))
    return sorted(found, key=lambda entry: entry.path)


def _check_limits(count: int, size: int) -> None:
    if count > MAX_FILES:
        raise Refused(f"there are more than {MAX_FILES:,} files")
    if size > MAX_BYTES:
        raise Refused(f"the files come to more than {MAX_BYTES // MEGABYTE} MB")


def _is_clutter_folder(name: str) -> bool:
    return name.lower() in _CLUTTER_FOLDERS or name.startswith(".")


def _walk(folder: Path, prefix: PurePosixPath, recursive: bool) -> Iterator[Entry]:
    try:
        children = sorted(os.scandir(folder), key=lambda child: child.name)
    except OSError:
        # Reading this entry fails again, and so names the cause to the right student.
        yield Entry(prefix / "unreadable.py", 0, partial(_read_file, folder))
        return
    for child in children:
        path = prefix / _plain_name(child.name)
        if child.is_symlink():
            # A link could lead to someone else's work.
            yield Entry(path, 0, bytes, is_link=True)
        elif child.is_file():
            yield file_entry(Path(child)).at(*path.parts)
        elif child.name == ".git":
            yield Entry(path / "HEAD", 0, bytes)  # Enough to recognise a repository.
        elif recursive and child.is_dir() and not _is_clutter_folder(child.name):
            inside = _walk(Path(child), path, recursive)
            # An empty folder may be a student who handed in nothing.
            yield next(inside, Entry(path / ".empty", 0, bytes))
            yield from inside


def _plain_name(name: str) -> str:
    """Return a name from the disk as text, even if it was not saved as UTF-8."""
    data = os.fsencode(name)
    text = data.decode(encoding_of(data, WESTERN), "replace")
    return unicodedata.normalize("NFC", text)


def _read_file(path: str | Path) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise Refused(f"{Path(path).name} cannot be read ({error.strerror})") from None


def _archive_entries(file: Path | io.BytesIO, name: str, most: int) -> list[Entry]:
    suffix = ARCHIVE_SUFFIX.search(name)
    if not suffix or suffix[1].lower() == "zip":
        return _zip_entries(file, name)
    try:
        with file.open("rb") if isinstance(file, Path) else file as packed:
            return _tar_entries(packed, most)
    except Refused:
        raise
    except Exception:  # Each way of packing has errors of its own.
        raise Refused(f"{name} is not a tar archive, or is damaged") from None


def _tar_entries(file: BinaryIO, most: int) -> list[Entry]:
    """A tar has no index, so it is unpacked whole, in memory, up to `most` bytes."""
    if len(data := _unpacked(file, most + 1)) > most:
        raise Refused(f"the files come to more than {most // MEGABYTE:,} MB")

    def read(member: tarfile.TarInfo) -> bytes:
        return data[member.offset_data : member.offset_data + member.size]

    with tarfile.TarFile(fileobj=io.BytesIO(data)) as archive:
        return [
            Entry(path, member.size, partial(read, member), not member.isfile())
            for member in archive
            if (path := PurePosixPath(_plain_name(member.name))).parts
            and not member.isdir()
        ]


def _unpacked(file: BinaryIO, size: int) -> bytes:
    """`tarfile.open` would unpack it too, but without a bound on memory."""
    import filetype

    if module := _UNPACKERS.get(filetype.guess_extension(file)):
        file = importlib.import_module(module).open(file)
    return file.read(size)


def _zip_entries(file: Path | io.BytesIO, name: str) -> list[Entry]:
    try:
        archive = zipfile.ZipFile(file)
    except _DAMAGE:
        raise Refused(f"{name} is not a zip file, or is damaged") from None
    entries = []
    for member in archive.infolist():
        member_name = _name_of(member)
        path = PurePosixPath(member_name)
        if path.parts and not member_name.endswith("/"):
            is_link = stat.S_ISLNK(member.external_attr >> 16)
            read = partial(_read_member, archive, member)
            entries.append(Entry(path, member.file_size, read, is_link))
    return entries


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_NAMES:
        with contextlib.suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode("utf-8")
    return unicodedata.normalize("NFC", name.replace("\\", "/"))


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise Refused(f"{member.filename} is locked with a password")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # Python unpacks the other methods without a bound on memory.
        raise Refused(f"{member.filename} is not packed the ordinary way (Deflate)")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except _DAMAGE:
        raise Refused(f"{member.filename} is damaged inside its zip") from None
