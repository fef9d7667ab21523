"""The browser's modules."""

import re
from graphlib import TopologicalSorter

from app.resources import resource_folder

_IMPORT = re.compile(r'(?:from |import |import\()"(\.[^"]+)"')
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


def test_no_modules_import_each_other_in_a_circle():
    imports = {
        path.resolve(): [
            (path.parent / name).resolve()
            for name in _IMPORT.findall(_COMMENT.sub("", path.read_text("utf-8")))
        ]
        for path in (resource_folder("static") / "js").rglob("*.js")
    }
    # A circle is an error here, and a file that is imported but missing is one too many.
    assert sorted(TopologicalSorter(imports).static_order()) == sorted(imports)
