"""Writing files and folders so that a failure, such as a full disk, leaves what was there before."""

import errno
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

WRITE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES, errno.EPERM, errno.EIO)
# safetensors, tokenizers and torch.save raise errors of their own, which name the cause only in their text.
RUST_FAULT, TORCH_FAULT = re.compile(r"os error (\d+)"), re.compile(r"inline_container|PytorchStreamWriter|basic_ios")
STAGE_PREFIX = ".unfinished-"


@contextmanager
def write_errors(place: Path, advice: str = "") -> Iterator[None]:
    """Turn a failure of the disk into an OSError that names `place`, and let any other error through."""
    try:
        yield
    except Exception as error:
        if cause := _write_fault(error):
            raise WriteError(place, cause, advice) from error
        raise


class WriteError(OSError):
    def __init__(self, place: Path, cause: str, advice: str) -> None:
        super().__init__(f"cannot write {place}: {cause}{advice}")
        self.cause = cause


def _write_fault(error: Exception) -> str | None:
    if isinstance(error, WriteError):
        return error.cause
    found = RUST_FAULT.search(str(error))
    number = int(found[1]) if found else getattr(error, "errno", None)
    if number is not None and number in WRITE_FAULTS:
        return os.strerror(number)
    return "the disk is full or failing" if isinstance(error, RuntimeError) and TORCH_FAULT.search(str(error)) else None


@contextmanager
def staged_folder(folder: Path) -> Iterator[Path]:
    """Yield an empty folder. If the block ends well, its entries replace their namesakes in `folder`."""
    with write_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with _stage_in(folder) as stage:
            yield stage


@contextmanager
def staged_file(file: Path) -> Iterator[Path]:
    """Yield the path to write instead of `file`, which keeps its mode and its links. A device or a pipe is itself."""
    with write_errors(file):
        if file.exists() and not file.is_file():
            yield file
            return
        real = file.resolve()
        if real.exists() and not os.access(real, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
        with _stage_in(real.parent) as stage:
            yield stage / real.name
            if real.exists():
                shutil.copymode(real, stage / real.name)


@contextmanager
def _stage_in(folder: Path) -> Iterator[Path]:
    """The stage is on the same disk, so that moving out of it needs no room."""
    with tempfile.TemporaryDirectory(prefix=STAGE_PREFIX, dir=folder) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        new.mkdir()
        old.mkdir()
        yield new
        for path in filter(Path.is_file, new.rglob("*")):
            with path.open("rb+") as written:  # some disks report that they are full only now
                os.fsync(written.fileno())
        for entry in sorted(new.iterdir()):
            if entry.is_dir() and (folder / entry.name).is_dir():
                (folder / entry.name).replace(old / entry.name)
            entry.replace(folder / entry.name)
