"""Has glibc give freed memory back. Other C libraries do so unasked, and lack these calls."""

import ctypes

_LIBC = ctypes.CDLL(None)
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call it before starting threads. Each would get a heap whose top `trim` cannot release."""
    if hasattr(_LIBC, "malloc_trim"):
        _LIBC.mallopt(_M_ARENA_MAX, 1)


def trim() -> None:
    """Not in the middle of work, which would have to fault the same pages in again."""
    if hasattr(_LIBC, "malloc_trim"):
        _LIBC.malloc_trim(ctypes.c_size_t(0))
