"""A run's output folder: never overwritten unasked, and resumable after a kill at any moment."""

import json
import shutil
from pathlib import Path
from typing import Any

from ..errors import InputError

CHECKPOINTS = "checkpoints"


def check_output(output: Path, may_exist: bool, options: str) -> None:
    if output.exists() and not output.is_dir():
        raise InputError(f"{output} is a file, not a folder")
    if not may_exist and output.exists() and any(output.iterdir()):
        raise InputError(f"{output} is not empty: pass {options}, or name another folder")


def begin_run(output: Path, run: dict[str, Any], resume: bool) -> None:
    """Record what is being trained; when resuming, check that it is what was being trained before."""
    record = output / CHECKPOINTS / "run.json"
    if resume and record.exists():
        before = json.loads(record.read_bytes())
        if changed := [name for name in run if run[name] != before.get(name)]:
            raise InputError(f"{output} was started with other {', '.join(changed)}: use the same, or --overwrite")
        return
    if resume:  # a run that was killed before its record has written nothing else
        check_output(output, {path.name for path in output.glob("*")} <= {CHECKPOINTS}, "--overwrite (it holds no run)")
    for old in record.parent.glob("checkpoint-*"):
        shutil.rmtree(old)
    record.parent.mkdir(parents=True, exist_ok=True)
    record.with_suffix(".part").write_text(json.dumps(run, indent=1))
    record.with_suffix(".part").replace(record)


def last_whole_checkpoint(output: Path) -> str | None:
    """Trainer writes its state last, so a checkpoint whose state parses was finished."""
    folders = (output / CHECKPOINTS).glob("checkpoint-*")
    for folder in sorted(folders, key=lambda path: -int(path.name.rpartition("-")[2])):
        try:
            json.loads((folder / "trainer_state.json").read_bytes())
        except (OSError, ValueError):
            continue
        return str(folder)
    return None
