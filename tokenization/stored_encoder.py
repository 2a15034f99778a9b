"""The encoding half of a saved `MTSTokenizer`, which loads without transformers."""

import json
from pathlib import Path

from tokenizers import Tokenizer

from .timeline_encoding import TimelineEncoder


class StoredEncoder(TimelineEncoder):
    def __init__(self, folder: Path) -> None:
        settings = json.loads((folder / "tokenizer_config.json").read_bytes())
        self.copy_slots, self.reads = settings["copy_slots"], settings["reads"]
        self.backend_tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.backend_tokenizer.encode_special_tokens = settings["split_special_tokens"]
        self.vocab_size = self.backend_tokenizer.get_vocab_size(with_added_tokens=False)
