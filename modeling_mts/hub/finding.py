"""Where a named checkpoint is: shipped, local or on the Hub."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError

if TYPE_CHECKING:
    from transformers import PreTrainedModel

SHIPPED = Path(str(files("mts_hub_configs")))


def find_model(name: str | Path) -> str:
    """Return what `from_pretrained` takes for a folder, a Hub name (org/name), or a shipped model such as "mts-en"."""
    if Path(name).is_dir():
        return str(name)
    shipped = sorted(config.parent.name for config in SHIPPED.glob("*/config.json"))
    if name in shipped:
        return str(SHIPPED / name)
    if isinstance(name, str) and re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name):
        return name
    raise InputError(f"there is no model {str(name)!r}: name a folder, an org/name on the Hub, or {', '.join(shipped)}")


def model_name(model: "PreTrainedModel") -> str:
    """What `find_model` would take to find it again."""
    place = Path(model.name_or_path)
    return place.name if place.parent == SHIPPED else str(model.name_or_path)


@contextmanager
def loading_errors(name: str | Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # a damaged file can raise anything, and `tokenizers` raises a bare Exception
        raise InputError(f"cannot load the model {name}: {str(error).strip().splitlines()[0]}") from error
