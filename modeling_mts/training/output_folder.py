"""A run's output folder: never overwritten unasked, and resumable after a kill at any moment."""

import json
import shutil
import warnings
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

from safetensors import SafetensorError, safe_open

from ..errors import InputError
from ..staging import staged_file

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
    with staged_file(record) as stage:
        stage.write_text(json.dumps(run, indent=1))


def last_whole_checkpoint(output: Path) -> str | None:
    folders = sorted((output / CHECKPOINTS).glob("checkpoint-*"), key=lambda path: -int(path.name.rpartition("-")[2]))
    for folder in folders:
        if _is_whole(folder):
            return str(folder)
        warnings.warn(f"{folder} is damaged, so training goes on from before it", stacklevel=2)
    return None


def trained_type(output: Path) -> str | None:
    """The `model_type` of the run in `output`."""
    checkpoint = last_whole_checkpoint(output)
    return json.loads(Path(checkpoint, "config.json").read_bytes())["model_type"] if checkpoint else None


def _is_whole(checkpoint: Path) -> bool:
    """What torch saves is a zip, whose end says whether it is all there."""
    pickles = {checkpoint / "optimizer.pt", checkpoint / "scheduler.pt", *checkpoint.glob("rng_state*.pth")}
    try:
        json.loads((checkpoint / "trainer_state.json").read_bytes())
        safe_open(checkpoint / "model.safetensors", "numpy")
    except (OSError, ValueError, SafetensorError):
        return False
    return all(map(is_zipfile, pickles))
