"""A speed option for training on a CPU."""

import ctypes
import platform
from typing import Any

from transformers import TrainerCallback

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
HAS_GLIBC = platform.libc_ver()[0] == "glibc"


def keep_freed_memory() -> None:
    """Make glibc reuse freed tensors. By default it returns them to the system, and each step faults them in again."""
    if HAS_GLIBC:
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_THRESHOLD, 1 << 30)
        libc.mallopt(M_TRIM_THRESHOLD, (1 << 31) - 1)


class ReleaseFreedMemory(TrainerCallback):
    """Now and then, give it back after all, or fragments pile up over a long run."""

    def on_log(self, *args: Any, **kwargs: Any) -> None:
        if HAS_GLIBC:
            ctypes.CDLL(None).malloc_trim(0)
