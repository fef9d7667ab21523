import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("system", "machine", "wheels"),
    [
        ("linux", "x86_64", {"numba", "psycopg"}),
        ("linux", "aarch64", {"numba", "psycopg"}),
        ("linux", "armv7l", set()),
        ("darwin", "arm64", {"numba", "psycopg"}),
        ("darwin", "x86_64", {"psycopg"}),
        ("win32", "AMD64", {"numba", "psycopg"}),
        ("win32", "ARM64", set()),
    ],
)
def test_compiled_libraries_are_required_only_where_they_have_a_wheel(system, machine, wheels):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    pinned = (ROOT / "requirements/serve.txt").read_text().splitlines()
    place = {"sys_platform": system, "platform_machine": machine}
    names = {"numba": ("numba", "llvmlite"), "psycopg": ("psycopg[binary]", "psycopg-binary")}
    for lines in (declared, pinned):
        for library, starts in names.items():
            needs = [Requirement(line) for line in lines if line.startswith(starts)]
            assert {need.marker.evaluate(place) for need in needs} == {library in wheels}


def test_a_checkout_on_windows_has_the_line_ends_that_scripts_need(tmp_path):
    files = ("Dockerfile", "scripts/serve", "app/offline/runtime.py")
    command = ["git", "-c", "core.autocrlf=true", "checkout-index", f"--prefix={tmp_path}/", *files]
    if not (ROOT / ".git").exists():
        pytest.skip("this is no checkout")
    subprocess.run(command, cwd=ROOT, check=True)
    assert [file for file in files if b"\r" in (tmp_path / file).read_bytes()] == []
