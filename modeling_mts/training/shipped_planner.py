"""The planners of the embedded models: `python -m modeling_mts.training.shipped_planner NAME STEP ...`.

`teach` has the language's -base model plan Wikipedia timelines. `train` learns from those plans and from the labels,
and leaves the decoder as it is. It resumes when it is run again.
"""

import json
import random
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from tqdm import tqdm

from mts_tokenization import MTSTokenizer

from ..hub.choosing import usual_device
from ..hub.exporting import export_model
from ..hub.loading import load_model
from ..hub.provenance import record_provenance
from ..mts.modeling import MTSForConditionalGeneration
from ..mts.token_planner import Stretch
from ..summarize.embedded.scales import stretches_of
from ..summarize.weighing import Sifter, Sifting
from ..text.chinese_script import to_traditional
from ..text.lemmas import parts_of_speech
from ..text.tidy import tidy
from .augmentation import TRADITIONAL_SHARE
from .labelled import Row, labelled_rows, lesson_of, read_rows, recipe_arguments
from .shipped import PROVENANCE
from .shipped_data import read_split
from .stages import Schedule, train_stage

TAUGHT = 1500  # timelines
KEY_PICKS, MOST_PICKS = 3, 6
PASSES = {"en": 4, "zh": 6}
BATCH = 8
UNTITLED_SHARE, UNTIMED_SHARE = 0.25, 0.15  # fine-tuning has only ids, and so no times
CREDIT = "The planner learned from model-labelled timelines, most of them invented by a language model."


class Example(NamedTuple):
    ids: list[int]
    stretches: list[Stretch]
    facts: list[list[int]]
    groups: list[list[int]]


@torch.inference_mode()
def teach(language: str, data: Path, output: Path) -> None:
    """Write each plan as a label whose sentences are the excerpts picked."""
    model = load_model(f"mts-{language}-base")[0].to(usual_device())
    with output.open("w", encoding="utf-8") as file:
        for page in tqdm(islice(read_split(data, "extra"), TAUGHT), total=TAUGHT, mininterval=30):
            excerpts = lesson_of(page, apart=True).excerpts
            scales, picked = Sifting(Sifter(model.encoder, model.sifter), page["title"], excerpts, ""), list[int]()
            while len(picked) < min(MOST_PICKS, len(excerpts)):
                logits, stop = scales.after(picked)
                if len(picked) >= KEY_PICKS and stop > 0:
                    break
                picked.append(int(logits.argmax()))
            label = {
                "key": [[excerpts[i].event] for i in picked[:KEY_PICKS]],
                "sentences": [{"text": excerpts[i].text, "events": [excerpts[i].event]} for i in sorted(picked)],
            }
            print(json.dumps({"title": page["title"], "events": page["events"]} | label, ensure_ascii=False), file=file)


def example_of(row: Row, tokenizer: MTSTokenizer) -> Example:
    lesson = lesson_of(row, apart=True)
    events = [{"date": one["date"], "text": tidy(one["text"])} for one in row["events"]]
    encoded = tokenizer.encode_timeline(events, lesson.title)
    return Example(encoded.ids, stretches_of(encoded, lesson.excerpts), lesson.facts, lesson.groups)


def ordinary_words(rows: Sequence[Row]) -> str:
    """Dictionary words that open events, and stand nearly always in lower case inside a sentence."""
    texts = [event["text"] for row in rows for event in row["events"]]
    openers = {found[0] for text in texts if (found := re.match(r"[A-Z][a-z]+\b", text))}
    inside = Counter(word for text in texts for word in re.findall(r"(?<=[a-z,] )[A-Za-z]+", text))
    return " ".join(
        sorted(one.lower() for one in openers if parts_of_speech(one) and inside[one.lower()] > 20 * inside[one])
    )


def with_new_planner(start: str) -> tuple[MTSForConditionalGeneration, MTSTokenizer]:
    old, tokenizer = load_model(start, "mts")
    old.config.use_planner, old.config.use_selector = True, False
    torch.manual_seed(0)
    model = MTSForConditionalGeneration(old.config)
    model.load_state_dict({name: one for name, one in old.state_dict().items() if "planner" not in name}, strict=False)
    model.generation_config = old.generation_config
    return model.eval(), tokenizer


def train_planner(
    model: MTSForConditionalGeneration, tokenizer: MTSTokenizer, passes: Sequence[Sequence[Row]], state_file: Path
) -> None:
    planner = model.planner
    assert planner
    dice = random.Random(0)
    rows = [row for one in passes for row in dice.sample(one, len(one))]
    embeddings = model.requires_grad_(False).get_input_embeddings()

    def loss_of(row: Row) -> Tensor:
        untitled, untimed, traditional = torch.rand(3).tolist()
        row = row | {"title": None} if untitled < UNTITLED_SHARE else row
        if traditional < TRADITIONAL_SHARE:  # which changes no English
            row = json.loads(to_traditional(json.dumps(row, ensure_ascii=False)))
        ids, stretches, facts, groups = example_of(row, tokenizer)
        stretches = [one._replace(day=0.0) for one in stretches] if untimed < UNTIMED_SHARE else stretches
        return planner.memory(planner.remember(ids, stretches, embeddings), facts, groups)

    batches = [rows[start : start + BATCH] for start in range(0, len(rows), BATCH)]
    train_stage(planner.requires_grad_(True), batches, loss_of, Schedule(3e-3, weight_decay=0.1), state_file)
    model.requires_grad_(True)


def main(argv: list[str] | None = None) -> None:
    parser = recipe_arguments("Give an embedded model a new planner.", ["mts-en", "mts-zh"], ["teach", "train"])
    parser.add_argument("--start", help="the folder of a model with a trained decoder; by default the shipped one")
    given = parser.parse_args(argv)
    language, plans = given.name.split("-")[1], given.output / "plans.jsonl"
    given.output.mkdir(parents=True, exist_ok=True)
    if given.step == "teach":
        return teach(language, given.wikipedia / language, plans)
    everyday, wikipedia = labelled_rows(given.own, given.more, language)
    passes = [[*read_rows(plans), *everyday], *[[*everyday, *wikipedia]] * (PASSES[language] - 1)]
    model, tokenizer = with_new_planner(given.start or given.name)
    train_planner(model.to(usual_device()), tokenizer, passes, given.output / "planner.pt")
    model.config.ordinary_words = ordinary_words(everyday)
    record_provenance(model, data=f"{PROVENANCE[given.name][1]} {CREDIT}")
    export_model(model.cpu(), tokenizer, given.output / given.name, linked=True)


if __name__ == "__main__":
    main()
