"""The Python that a browser gets: the engine and all that it imports of ours, byte for byte.

With it comes what those files need of one language.
"""

import ast
import io
import json
import zipfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from app.languages.exports import for_engine
from app.languages.language import Language

_ROOT = Path(__file__).resolve().parents[2]
_ENGINE = "app.offline.engine"


def python_bundle(spoken: Language) -> bytes:
    """A zip file to import from. It is the same on every node, as it holds no dates."""
    files = {path.relative_to(_ROOT).as_posix(): path.read_bytes() for path in _sources()}
    files["language.json"] = json.dumps(for_engine(spoken, files), ensure_ascii=False).encode()
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as bundle:
        for name, body in sorted(files.items()):
            bundle.writestr(zipfile.ZipInfo(name), body)
    return archive.getvalue()


@cache
def _sources() -> set[Path]:
    found: set[Path] = set()
    waiting = [_ENGINE]
    while waiting:
        for path in set(_files_of(waiting.pop())) - found:
            found.add(path)
            waiting += (name for name in _imports_of(path) if name.startswith("app."))
    return found


def _files_of(name: str) -> Iterator[Path]:
    """Importing a name runs each package and module on the way to it."""
    place = _ROOT
    for part in name.split("."):
        place /= part
        yield from filter(Path.is_file, (place / "__init__.py", place.with_suffix(".py")))


def _imports_of(path: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
