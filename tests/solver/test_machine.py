import numba
from numba.core.caching import CacheImpl

from app.solver.kernels.machine import count_bits, highest_bit, kernel, lowest_bit


def bit_facts(word):
    return count_bits(word), lowest_bit(word), highest_bit(word)


def test_a_kernel_compiles_where_no_cache_folder_is_writable(monkeypatch):
    monkeypatch.setattr(CacheImpl, "_locator_classes", [])
    monkeypatch.setattr(numba.config, "CACHE_LOCATOR_CLASSES", "")
    compiled = kernel(bit_facts)
    assert compiled.stats.cache_path is None
    assert [compiled(word) for word in (0b101100, 0, -1)] == [(3, 2, 5), (0, 64, -1), (64, 0, 63)]
