"""Whether a SQLite file and the write-ahead log beside it belong together."""

from pathlib import Path

from app.errors import CannotRun

_SIGNATURE = b"SQLite format 3\0"
# In the header, the versions of the format: 1 with a rollback journal, 2 with a write-ahead log.
_VERSIONS = slice(18, 20)


def wal_of(file: Path) -> Path:
    return file.with_name(f"{file.name}-wal")


def is_unserved_copy(file: Path) -> bool:
    """A database that was served has a write-ahead log for good. A backup has none until then."""
    with file.open("rb") as opened:
        header = opened.read(_VERSIONS.stop)
    return header.startswith(_SIGNATURE) and header[_VERSIONS] == b"\1\1"


def has_foreign_wal(file: Path) -> bool:
    return _has_content(wal_of(file)) and (not _has_content(file) or is_unserved_copy(file))


def refuse_foreign_wal(file: Path) -> None:
    """SQLite would apply it without a word, and mix two databases."""
    if has_foreign_wal(file):
        raise CannotRun(
            f"{wal_of(file)} holds the latest changes to a database that is no longer at {file}. "
            "Nothing was touched. Put that database back, or move the -wal file away. "
            "To restore a backup, use: patience restore FILE"
        )


def _has_content(file: Path) -> bool:
    try:
        return file.stat().st_size > 0
    except FileNotFoundError:
        return False
