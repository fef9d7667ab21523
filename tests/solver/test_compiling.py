"""The folder of compiled code: an upgrade never meets stale code, and no folder is no crash."""

import os
import shutil
import threading
from pathlib import Path

import numba
import pytest
from numba.core.caching import IndexDataCacheFile

from app.solver import compiling


@pytest.fixture
def install(tmp_path, monkeypatch):
    """A small install of its own, with its cache in `tmp_path / "cache"`."""
    for package in ("solver/kernels", "rules"):
        (tmp_path / "app" / package).mkdir(parents=True)
        (tmp_path / "app" / package / "shared.py").write_text("STEP = 1")
    monkeypatch.setattr(compiling, "_APP", tmp_path / "app")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    compiling.cache_folder.cache_clear()
    yield tmp_path / "app"
    compiling.cache_folder.cache_clear()


def started(step):
    """A kernel as a new process has it. Its own file never changes, but `step` is compiled in."""
    compiling.cache_folder.cache_clear()
    globals()["STEP"] = step
    kernel = numba.njit(advance)
    compiling.keep_on_disk(kernel)
    return kernel


STEP = 0


def advance(number):
    return number + STEP


@pytest.mark.parametrize("changed", ["solver/kernels/shared.py", "rules/shared.py"])
def test_code_is_kept_until_any_source_changes(install, changed):
    assert started(step=1)(10) == 11
    old = compiling.cache_folder()
    assert started(step=2)(10) == 11, "the saved code was not used"
    (install / changed).write_text("STEP = 2")
    assert started(step=2)(10) == 12
    assert list(old.parent.iterdir()) == [compiling.cache_folder()] != [old]


@pytest.mark.parametrize("kind", ["nbi", "nbc"])
@pytest.mark.parametrize("kept", [0, 0.5], ids=["empty", "cut"])
def test_a_damaged_file_is_compiled_and_saved_again(install, kind, kept):
    started(step=1)(10)
    (file,) = compiling.cache_folder().rglob(f"*.{kind}")
    os.truncate(file, int(file.stat().st_size * kept))
    assert started(step=2)(10) == 12
    assert started(step=3)(10) == 12, "the new code was not saved"


def test_a_save_that_fails_halfway_names_no_other_code(install, monkeypatch):
    def disk_is_full(*_):
        raise OSError

    started(step=1)(10)
    (index,) = compiling.cache_folder().rglob("*.nbi")
    index.unlink()
    with monkeypatch.context() as patch:
        patch.setattr(IndexDataCacheFile, "_save_data", disk_is_full)
        assert started(step=1)(0.5) == 1.5
    assert started(step=1)(0.5) == 1.5


def test_two_that_save_at_once_do_not_cross_their_files(install, monkeypatch):
    """The second comes just as the first has chosen its file's number."""
    first, second = started(step=1), numba.njit(advance)
    second(0.5)
    (signature, code), *_ = second.overloads.items()
    rival = threading.Thread(target=started(step=1)._cache.save_overload, args=(signature, code))
    save_index = IndexDataCacheFile._save_index

    def meet_the_rival(files, overloads):
        if rival.ident is None:
            rival.start()
            # It either finishes at once or waits for the lock.
            rival.join(0.5)
        save_index(files, overloads)

    monkeypatch.setattr(IndexDataCacheFile, "_save_index", meet_the_rival)
    first(10)
    rival.join()
    later = started(step=2)
    assert (later(10), later(0.5)) == (11, 1.5)


def test_a_process_that_outlives_an_upgrade_runs_on_and_saves_nothing(install):
    running, old = started(step=1), compiling.cache_folder()
    (install / "rules/shared.py").write_text("STEP = 2")
    started(step=1)
    assert running(10) == 11
    assert not old.exists()


def test_only_our_own_outdated_folders_are_cleared(install, tmp_path):
    def folder(name, stamped=True, long_ago=True):
        path = tmp_path / name
        path.mkdir(parents=True)
        file = path / ("last-used-by" if stamped else "notes")
        file.write_text("/another/install")
        if long_ago:
            os.utime(file, (0, 0))
        return file

    kept = [
        folder("cache/patience-" + "a" * 16, long_ago=False),
        folder("cache/patience-" + "b" * 16, stamped=False),
        folder("cache/patience-backups"),
        folder("cache/somebody_else"),
        folder("elsewhere"),
    ]
    (tmp_path / "cache" / ("patience-" + "c" * 16)).symlink_to(tmp_path / "elsewhere")
    forgotten = folder("cache/patience-" + "d" * 16)
    compiling.cache_folder()
    assert all(file.exists() for file in kept)
    assert not forgotten.parent.exists()


def test_a_kernel_runs_where_the_folder_cannot_be_made(install, tmp_path):
    (tmp_path / "cache").write_text("a file is in the way")
    kernel = started(step=1)
    assert kernel(10) == 11
    assert kernel.stats.cache_path is None


def test_a_kernel_runs_when_the_folder_fails_later(install, tmp_path):
    kernel = started(step=1)
    shutil.rmtree(tmp_path / "cache")
    (tmp_path / "cache").write_text("a file is in the way")
    assert kernel(10) == 11


def test_without_a_setting_the_folder_is_in_the_users_cache(install, tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name, appauthor: tmp_path / name)
    assert Path(started(step=1).stats.cache_path).is_relative_to(tmp_path / "patience")
