"""The browser's modules."""

import re
from graphlib import TopologicalSorter

from app.resources import resource_folder
from app.web.assets import all_assets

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


def test_leaving_out_comments_changes_no_text_that_runs_over_lines():
    folder = resource_folder("static")
    for path in (folder / "js").rglob("*.js"):
        served, source = all_assets()[path.relative_to(folder).as_posix()].body, path.read_bytes()
        assert len(served) < len(source), path
        assert all(text in source for text in served.split(b"`")[1::2]), path
