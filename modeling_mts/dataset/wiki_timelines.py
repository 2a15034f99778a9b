"""The loader: a builder class under any `datasets`, and a script under 3.6, the last version that runs scripts.

    load_dataset("wiki_timelines.py", "en", data_dir="extracted/", trust_remote_code=True)

"en" and "zh" read Wikipedia text from `data_dir`, or else wikimedia/wikipedia. "paper" reads the corpus of Chen et al.
(2019) from `data_dir`. It needs the modeling-mts package, and imports it absolutely, as a script is run from a copy.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import datasets

from modeling_mts.dataset import articles, rows, rule

VERSION = datasets.Version("1.0.0")  # raise it whenever the rule changes: the cache does not notice code
CORPUS_FILES = {"train": ("train",), "validation": ("val", "dev"), "test": ("test",)}
Shards = Sequence[rows.Shard | str]  # a shard of the paper's corpus is a whole file


class WikiTimelines(datasets.GeneratorBasedBuilder):
    BUILDER_CONFIGS = [datasets.BuilderConfig(name=name, version=VERSION) for name in ("en", "zh", "paper")]
    DEFAULT_CONFIG_NAME = "en"

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(
            description="Timelines with summaries that their events support.", features=rows.FEATURES
        )

    def _split_generators(self, dl_manager: datasets.DownloadManager) -> list[datasets.SplitGenerator]:
        folder = self.config.data_dir
        if self.config.name != "paper":
            shards: dict[str, Shards] = dict.fromkeys(rule.SPLITS, rows.shards_of(folder, self.config.name))
        elif folder:
            files = articles.files_under(folder)
            shards = {
                split: [path for path in files if Path(path).name.startswith(names)]
                for split, names in CORPUS_FILES.items()
            }
        else:
            raise ValueError("the paper's corpus may not be passed on: name the folder of your copy as data_dir")
        # `datasets` cannot open a dataset that has an empty split.
        filled = [split for split in shards if next(self._generate_examples(shards[split], split), None)]
        if not filled:
            raise ValueError(f"there are no timelines for {self.config.name!r} in {folder}")
        return [datasets.SplitGenerator(split, {"shards": shards[split], "split": split}) for split in filled]

    def _generate_examples(self, shards: Shards, split: str) -> Iterator[tuple[str, rule.Row]]:
        for shard in shards:
            if isinstance(shard, str):
                found = rows.corpus_rows(shard)
            else:
                found = (row for name, row in rows.wikipedia_rows([shard], self.config.name) if name == split)
            yield from ((f"{shard}:{i}", row) for i, row in enumerate(found))
