"""The recipe of mts-en-base: `python -m modeling_mts.training.shipped_base STEP OWN MORE OUTPUT`.

`planner` can run beside `writer-1` and then `writer-2`, and each resumes when run again. `export` joins the two parts.
"""

import argparse
from pathlib import Path

import torch
from transformers import GenerationConfig

from mts_tokenization import MTSTokenizer

from ..hub.exporting import export_model
from ..hub.finding import SHIPPED
from ..hub.provenance import record_provenance
from ..mts.base_configuration import MTSBaseConfig
from ..summarize.base_model import MTSBaseForConditionalGeneration
from .allocator import keep_freed_memory
from .base_planner import train_planner
from .base_writer import train_writer
from .labelled import read_lessons

NAME = "mts-en-base"
REVISIONS = {
    "encoder_revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "writer_revision": "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
}
SEARCH = {"num_beams": 4}
CREDIT = (
    "Model-labelled timelines: invented ones, written by a language model, and 900 whose events are by the "
    "contributors to English Wikipedia, CC BY-SA. The backbones are google/flan-t5-base and "
    "sentence-transformers/all-MiniLM-L6-v2, both Apache-2.0, and are not part of this checkpoint."
)


def untrained() -> MTSBaseForConditionalGeneration:
    torch.manual_seed(0)
    tokenizer = MTSTokenizer.from_pretrained(SHIPPED / "mts-en")
    model = MTSBaseForConditionalGeneration(MTSBaseConfig(vocab_size=len(tokenizer), **REVISIONS), tokenizer)
    ids = {name: getattr(model.config, name) for name in ("pad_token_id", "eos_token_id", "decoder_start_token_id")}
    model.generation_config = GenerationConfig(**SEARCH, **ids)
    return model


def export(model: MTSBaseForConditionalGeneration, planner: Path, writer: Path, folder: Path) -> None:
    """The weights are stored in 16 bits, and load in 32."""
    for part, state in ((model.planner, planner), (model.writer, writer)):
        part.load_state_dict(torch.load(state, weights_only=True)["weights"])
    record_provenance(model.half(), license="cc-by-sa-4.0", data=CREDIT, language="en")
    export_model(model, model.tokenizer, folder, NAME)
    model.config.dtype = torch.float32
    model.config.save_pretrained(folder)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=f"Remake {NAME} in OUTPUT/{NAME}.")
    parser.add_argument("step", choices=["planner", "writer-1", "writer-2", "export"])
    parser.add_argument("own", type=Path, help="data/labelled/en")
    parser.add_argument("more", type=Path, help="a folder with train-everyday.jsonl and train-wikipedia.jsonl")
    parser.add_argument("output", type=Path)
    given = parser.parse_args(argv)
    given.output.mkdir(parents=True, exist_ok=True)
    keep_freed_memory()
    model = untrained()
    if given.step == "export":
        return export(model, given.output / "planner.pt", given.output / "writer-2.pt", given.output / NAME)
    own = [lesson for path in sorted(given.own.glob("*.jsonl")) for lesson in read_lessons(path)]
    everyday, wikipedia = (list(read_lessons(given.more / f"train-{kind}.jsonl")) for kind in ("everyday", "wikipedia"))
    if given.step == "planner":
        passes = [[*own, *everyday, *wikipedia[half::2]] for half in (0, 1)]
        train_planner(model.planner, passes, given.output / "planner.pt", 1e-3)
    elif given.step == "writer-1":
        train_writer(model.writer, [*everyday, *wikipedia], given.output / "writer-1.pt", 1e-3, last_rate=0.6)
    else:
        model.writer.load_state_dict(torch.load(given.output / "writer-1.pt", weights_only=True)["weights"])
        train_writer(model.writer, [*own, *everyday[::2]], given.output / "writer-2.pt", 6e-4, last_rate=0.0)


if __name__ == "__main__":
    main()
