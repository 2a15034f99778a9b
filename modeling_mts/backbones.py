"""The pretrained networks under a -base model. Each is downloaded once; after that no call touches the network."""

from concurrent.futures import Future
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache

from .errors import InputError

WEIGHTS = "model.safetensors"
FILES = ("config.json", "tokenizer_config.json", "tokenizer.json", WEIGHTS)
LONGEST_WAIT = 600  # seconds, whatever HF_HUB_ETAG_TIMEOUT says


class BackboneUnavailable(InputError, OSError):
    pass


class Backbone(NamedTuple):
    """`name` is a repository on the Hub, or a folder."""

    name: str
    revision: str | None = None

    def folder(self) -> Path:
        if Path(self.name).is_dir():
            return Path(self.name)
        cached = [try_to_load_from_cache(self.name, file, revision=self.revision) for file in FILES]
        if all(isinstance(path, str) for path in cached):
            return Path(str(cached[0])).parent
        try:
            self._reach_hub()
            paths = [hf_hub_download(self.name, file, revision=self.revision) for file in FILES]
        except Exception as error:  # the Hub's client raises those of its HTTP library as they are
            cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
            raise BackboneUnavailable(f"cannot download {self.name} ({cause})") from error
        return Path(paths[0]).parent

    def _reach_hub(self) -> None:
        """Ask once, against the clock: a download retries for minutes, and looking up a host heeds no timeout."""
        answer: Future[object] = Future()

        def ask() -> None:
            try:
                answer.set_result(get_hf_file_metadata(hf_hub_url(self.name, FILES[0], revision=self.revision)))
            except Exception as error:
                answer.set_exception(error)

        Thread(target=ask, daemon=True).start()
        answer.result(min(constants.HF_HUB_ETAG_TIMEOUT, LONGEST_WAIT))
