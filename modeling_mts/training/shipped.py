"""The recipes of the shipped models: `python -m modeling_mts.training.shipped NAME DATA OUTPUT [--seed N]`.

For MTS, a broad stage, at a constant learning rate, reads every page with a usable summary. A focused stage then
decays the rate on the pages that resemble the benchmark, which sets the length and style of the summaries.
"""

import argparse
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from datasets import Dataset
from transformers import PreTrainedModel

from mts_tokenization import MTSTokenizer

from ..abs.search import SearchOptions
from ..hub.exporting import export_model
from ..hub.finding import SHIPPED
from ..hub.provenance import record_provenance
from .run import start_from_preset, train
from .settings import Settings
from .shipped_data import Record, read_split, stage_records, with_summary
from .tuning import fit_keep_weights, tune_for_rouge

BROAD_EPOCHS = {"en": 1.01, "zh": 1.4}
FOCUSED_EPOCHS = {"en": 1.0, "zh": 1.5}
# Set on validation. Without a reward for length, a free summary ends at its first chance after this many tokens.
FEWEST_FREE_TOKENS = {"en": 55, "zh": 52}
TUNING_PAIRS = 750
EXTRACTS = "It came through third parties' extracts of the dumps (2014 to 2025), which state no licence of their own."
CUT = "Each summary is the part of a page's introduction that its events support, cut by a program."
PROVENANCE = {
    "mts-en": (
        "cc-by-sa-4.0",
        f"Text by the contributors to English and Simple English Wikipedia, CC BY-SA. {EXTRACTS} {CUT}",
    ),
    "mts-zh": ("cc-by-sa-4.0", f"Text by the contributors to Chinese Wikipedia, CC BY-SA. {EXTRACTS} {CUT}"),
    "abs-en": (
        "cc-by-2.5",
        f"First sentences and headlines by the contributors to English Wikinews, CC BY 2.5. {EXTRACTS}",
    ),
}


def train_timeline_model(
    language: str, splits: dict[str, Iterable[Record]], output: Path, seed: int = 0, scale: float = 1.0
) -> tuple[PreTrainedModel, MTSTokenizer]:
    """Train on `splits` ("train", "extra" and "validation") for `scale` times the usual length; resumes by itself."""
    broad, focused = stage_records(splits["train"], splits["extra"], language, seed)
    validation, preset = Dataset.from_list(with_summary(splits["validation"], 1)), SHIPPED / "mts-cpu"
    settings = replace(Settings.of_preset(preset), seed=seed, patience=0, eval_steps=400)
    model, tokenizer = start_from_preset(preset, broad, settings)
    first = replace(settings, schedule="constant", epochs=BROAD_EPOCHS[language] * scale)
    train(model, tokenizer, broad, validation, output / "broad", first, resume=True)
    epochs = FOCUSED_EPOCHS[language] * min(scale, 2)
    second = replace(settings, learning_rate=settings.learning_rate * 0.8, warmup_steps=20, epochs=epochs)
    train(model, tokenizer, focused, validation, output / "focused", second, resume=True)
    model.generation_config.update(min_new_tokens=FEWEST_FREE_TOKENS[language], length_penalty=0.0)
    return model, tokenizer


def train_headline_model(
    splits: dict[str, Iterable[Record]], output: Path, seed: int = 0, scale: float = 1.0
) -> tuple[PreTrainedModel, MTSTokenizer]:
    """The last training pairs are kept from the network, for tuning the weights of ABS+."""
    pairs, preset = list(splits["train"]), SHIPPED / "abs-cpu"
    cut = len(pairs) - min(TUNING_PAIRS, len(pairs) // 4)
    records, settings = Dataset.from_list(pairs[:cut]), Settings.of_preset(preset)
    settings = replace(settings, seed=seed, epochs=settings.epochs * scale)
    model, tokenizer = start_from_preset(preset, records, settings)
    train(
        model,
        tokenizer,
        records,
        Dataset.from_list(list(splits["validation"])),
        output / "network",
        settings,
        resume=True,
    )
    tune_for_rouge(model, tokenizer, pairs[cut:], SearchOptions(), seed=seed)
    model.config.keep_weights = fit_keep_weights(pairs)
    return model, tokenizer


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Remake a shipped model in OUTPUT/NAME. Run it again to resume.")
    parser.add_argument("name", choices=PROVENANCE)
    parser.add_argument("data", type=Path, help="a folder with the splits train, validation and, for MTS, extra")
    parser.add_argument("output", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scale", type=float, default=1.0, help="train this many times as long")
    given = parser.parse_args(argv)
    splits: dict[str, Iterable[Record]] = {
        split: read_split(given.data, split) for split in ("train", "extra", "validation")
    }
    kind, language = given.name.split("-")
    if kind == "abs":
        model, tokenizer = train_headline_model(splits, given.output, given.seed, given.scale)
    else:
        model, tokenizer = train_timeline_model(language, splits, given.output, given.seed, given.scale)
    record_provenance(model, license=PROVENANCE[given.name][0], data=PROVENANCE[given.name][1], language=language)
    export_model(model, tokenizer, given.output / given.name, linked=True)


if __name__ == "__main__":
    main()
