# Generated from the modeling-mts package (Apache-2.0) when this model was saved. Do not edit.


# ---- modeling_mts.bundle ----
"""Joining a module and all that it imports from this package into one file.

Remote code on the Hub cannot follow imports into other folders. So every module that a model imports may use only the
standard library, torch, transformers and `from .name import ...` at its top, and their top-level names must differ.
"""

import ast
import inspect
import sys
from importlib.util import resolve_name

BUNDLE_HEADER = "# Generated from the modeling-mts package (Apache-2.0) when this model was saved. Do not edit.\n"


def bundle_module(name: str) -> str:
    source = inspect.getsource(sys.modules[name])
    if source.startswith(BUNDLE_HEADER):
        return source
    parts: dict[str, str] = {}
    _add_module(name, parts)
    return "\n\n".join([BUNDLE_HEADER, *parts.values()])


def _add_module(name: str, parts: dict[str, str]) -> None:
    module = sys.modules[name]
    source = inspect.getsource(module)
    dropped: set[int] = set()
    for node in ast.parse(source).body:
        if isinstance(node, ast.ImportFrom) and node.level:
            dropped.update(range(node.lineno, (node.end_lineno or node.lineno) + 1))
            needed = resolve_name("." * node.level + (node.module or ""), module.__package__)
            if needed not in parts:
                _add_module(needed, parts)
    lines = [line for number, line in enumerate(source.splitlines(keepends=True), 1) if number not in dropped]
    parts[name] = f"# ---- {name} ----\n" + "".join(lines)


# ---- modeling_mts.card ----
"""The model card. Its facts live in `config.provenance`, so they follow the model wherever it is saved."""

import hashlib
from typing import Any

from jinja2 import Template

CARD = """---
library_name: transformers
license: {{ facts.license or "unknown" }}
{% if facts.language %}
language: {{ facts.language }}
{% endif %}
tags: [{{ "timeline-summarization" if mts else "headline-generation" }}, custom_code]
---

# {{ name }}

{% if mts %}
MTS (Chen et al. 2019), {{ size }} weights: turns dated events into a short summary that is in order and cites them.
{% else %}
ABS (Rush et al. 2015), {{ size }} weights: turns a sentence into a headline.
{% endif %}

```python
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

model = AutoModelForSeq2SeqLM.from_pretrained("{{ name }}", trust_remote_code=True)
tokenizer = AutoTokenizer.from_pretrained("{{ name }}", trust_remote_code=True)
{% if mts %}
events = [
{% for date, text in example %}
    {"date": "{{ date }}", "text": "{{ text }}"},
{% endfor %}
]
print(model.summarize(tokenizer, [events])[0]["summary_text"])
{% else %}
print(model.headlines(tokenizer, ["The city council has approved a new tram line to the harbour after a long debate."]))
{% endif %}
```

With the modeling-mts package installed, call `modeling_mts.register()` and leave out `trust_remote_code`.

**Free decoding says false things.** A plain `generate()` joins the right words wrongly.
{% if mts %}
`summarize()` is grounded: each sentence is an event's own words, shortened where that is safe.
{% else %}
`headlines()` only deletes words, and keeps names, numbers, negations and hedges whole.
{% endif %}

## Data and credit

{{ facts.data or "The training data was not recorded." }}
{% if changed %}
These weights have been trained further since, on data that was not recorded.
{% endif %}

## Scores

{% if facts.scores and not changed %}
{{ facts.scores }}
{% else %}
These weights have not been measured. `mts export --measure FILE` adds scores.
{% endif %}

## Limits

- The output is only as true as the input, and may leave out what matters most, or a later correction.
- Shortening goes by word lists, not by a parser, so a cut can still read badly or change the sense.
- The model knows the language and the style of its training data; elsewhere it chooses less well.
"""
EXAMPLES = {
    "en": [("1921", "The Orla lighthouse was built, replacing a wooden beacon."), ("1988-05", "Its last keeper left.")],
    "zh": [("1921", "青屿灯塔建成，取代了木制航标。"), ("1988-05", "最后一位守塔人离开。")],
}


def fingerprint(model: Any) -> str:
    digest = hashlib.sha256(str(getattr(model.config, "feature_weights", None)).encode())
    for _, weight in sorted(model.state_dict().items()):
        digest.update(weight.detach().float().cpu().numpy().tobytes())
    return digest.hexdigest()[:16]


def record_provenance(model: Any, **facts: str | None) -> None:
    """Set `data`, `license`, `language` or `scores` for the weights as they are now. Scores of other weights lapse."""
    known = dict(model.config.provenance or {})
    if known.get("weights") != fingerprint(model):
        known.pop("scores", None)
        if known.get("data") and not facts.get("data"):
            known["data"] += " Trained further since, on data that was not recorded."
    model.config.provenance = (
        known | {name: fact for name, fact in facts.items() if fact} | {"weights": fingerprint(model)}
    )


def model_card(model: Any, name: str) -> str:
    facts = model.config.provenance or {}
    return Template(CARD, trim_blocks=True, keep_trailing_newline=True).render(
        name=name,
        facts=facts,
        mts=model.config.model_type == "mts",
        size=f"{model.num_parameters() / 1e6:.1f}M",
        changed=bool(facts) and facts.get("weights") != fingerprint(model),
        example=EXAMPLES.get(facts.get("language", ""), EXAMPLES["en"]),
    )


# ---- modeling_mts.checkpoint ----
"""What both models promise about their files: a format version, no pickles, no missing weights, and their code."""

import tempfile
from pathlib import Path
from typing import Any

from huggingface_hub import HfApi
from safetensors import SafetensorError
from torch import Tensor, nn
from transformers import (
    AutoConfig,
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    GenerationMixin,
    PreTrainedConfig,
    PreTrainedModel,
)


CHECKPOINT_FORMAT = 1


class CheckpointConfig(PreTrainedConfig):
    """Args:
    vocab_size: the width of the output, which is `len(tokenizer) + copy_slots`.
    copy_slots: ids past the tokenizer's vocabulary, for a source's unknown words. Must equal the tokenizer's.
    provenance: the facts of the model card.
    """

    vocab_size: int = 8000
    copy_slots: int = 0
    provenance: dict[str, str] | None = None
    format_version: int = CHECKPOINT_FORMAT
    is_encoder_decoder: bool = True
    unk_token_id: int = 0
    pad_token_id: int = 1
    bos_token_id: int = 2
    decoder_start_token_id: int = 2
    eos_token_id: int = 3

    def __post_init__(self, **kwargs: Any) -> None:
        if not isinstance(self.format_version, int) or self.format_version > CHECKPOINT_FORMAT:
            raise ValueError(
                f"this checkpoint has format {self.format_version}, and this release reads up to {CHECKPOINT_FORMAT}: "
                "upgrade modeling-mts"
            )
        super().__post_init__(**kwargs)

    @property
    def known_tokens(self) -> int:
        return self.vocab_size - self.copy_slots


class CheckpointModel(PreTrainedModel, GenerationMixin):
    """An encoder-decoder that keeps its own decoding state and travels with its code."""

    main_input_name = "input_ids"
    accepts_loss_kwargs = True

    @classmethod
    def _supports_default_dynamic_cache(cls) -> bool:
        return False

    @classmethod
    def from_pretrained(cls, name_or_path: Any, *args: Any, **kwargs: Any) -> Any:
        """As in transformers, but only from safetensors, and absent weights are an error instead of random."""
        wants_report, changes_shape = kwargs.pop("output_loading_info", False), kwargs.get("ignore_mismatched_sizes")
        kwargs.update(use_safetensors=True, output_loading_info=True)
        try:
            model, report = super().from_pretrained(name_or_path, *args, **kwargs)
        except (SafetensorError, RuntimeError) as error:
            raise OSError(f"the checkpoint {name_or_path} is damaged: {error}") from error
        if report["missing_keys"] and not changes_shape:
            raise OSError(
                f"the checkpoint {name_or_path} is damaged: it lacks {', '.join(sorted(report['missing_keys']))}. "
                "If you switched these parts on, pass ignore_mismatched_sizes=True to start them at random"
            )
        return (model, report) if wants_report else model

    def save_pretrained(self, save_directory: str | Path, is_main_process: bool = True, **kwargs: Any) -> None:
        """Also write the model's code as one file, for `trust_remote_code=True` where this package is absent."""
        module, model_class = f"{self.config.model_type}_model", _defining_class(type(self))
        self.config.auto_map = {
            AutoConfig.__name__: f"{module}.{self.config_class.__name__}",
            AutoModelForSeq2SeqLM.__name__: f"{module}.{model_class.__name__}",
        }
        if is_main_process:
            Path(save_directory).mkdir(parents=True, exist_ok=True)
            Path(save_directory, f"{module}.py").write_text(bundle_module(model_class.__module__), encoding="utf-8")
        super().save_pretrained(save_directory, is_main_process=is_main_process, **kwargs)

    def export(self, folder: str | Path, tokenizer: Any, name: str | None = None) -> None:
        """Write a Hub repository: weights, tokenizer, generation settings, code, and a card that calls it `name`."""
        self.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        Path(folder, "README.md").write_text(model_card(self, name or Path(folder).resolve().name), encoding="utf-8")

    def push_to_hub(
        self, repo_id: str, *, tokenizer: Any = None, private: bool | None = None, token: Any = None, **kwargs: Any
    ) -> Any:
        """Upload what `export` writes. The tokenizer defaults to the one beside the weights that were loaded."""
        if tokenizer is None and not self.name_or_path:
            raise ValueError("this model was not loaded from a checkpoint, so pass its tokenizer=")
        tokenizer = tokenizer or AutoTokenizer.from_pretrained(
            self.name_or_path, trust_remote_code=self.is_remote_code()
        )
        api = HfApi(token=token)
        repo_id = api.create_repo(repo_id, private=private, exist_ok=True).repo_id
        with tempfile.TemporaryDirectory() as folder:
            self.export(folder, tokenizer, repo_id)
            return api.upload_folder(repo_id=repo_id, folder_path=folder, **kwargs)

    def prepare_decoder_input_ids_from_labels(self, labels: Tensor | None) -> Tensor:
        if labels is None:
            raise ValueError("pass labels or decoder_input_ids, or call generate()")
        shifted = nn.functional.pad(labels[:, :-1], (1, 0), value=self.config.decoder_start_token_id)
        return shifted.masked_fill(shifted < 0, self.config.pad_token_id)

    @staticmethod
    def loss_divisor(labels: Tensor, num_items_in_batch: Tensor | int | None) -> Tensor | int:
        """Trainer counts the labels over all accumulated batches and processes; alone, count this batch's."""
        return (labels >= 0).sum().clamp(min=1) if num_items_in_batch is None else num_items_in_batch


def _defining_class(model_class: type) -> type:
    """Our model class, not a user's subclass of it, whose module is not ours to publish."""
    return next(base for base in model_class.__mro__ if CheckpointModel in base.__bases__)


# ---- modeling_mts.abs.configuration ----
"""The sizes and switches of ABS."""

from typing import Any


ENCODER_KINDS = ("none", "bag_of_words", "convolutional", "attention")
PLAIN_ABS = (1.0, 0.0, 0.0, 0.0, 0.0)


class ABSConfig(CheckpointConfig):
    """The defaults are the paper's.

    Args:
        embedding_size, hidden_size, context_size, conv_layers, window: the paper's D, H, C, L and Q.
        use_pointer: let the softmax also point at source positions. Not in the paper, which had 300 times our data.
        feature_weights: alpha of ABS+, which `mts tune` sets; None is plain ABS.
    """

    model_type = "abs"

    encoder_kind: str = "attention"
    embedding_size: int = 200
    hidden_size: int = 400
    context_size: int = 5
    conv_layers: int = 3
    window: int = 2
    use_pointer: bool = False
    dropout: float = 0.0
    feature_weights: list[float] | None = None

    def __post_init__(self, **kwargs: Any) -> None:
        if self.encoder_kind not in ENCODER_KINDS:
            raise ValueError(f"encoder_kind must be one of {', '.join(ENCODER_KINDS)}, not {self.encoder_kind!r}")
        super().__post_init__(**kwargs)


# ---- modeling_mts.abs.pointer ----
"""Scores for pointing at a source position. Not in the paper: it lets a little data teach which words to keep."""

import torch
from torch import Tensor, nn


POSITIONS = 64
SPANS = (5, 3)  # of the two layers that read a word's neighbours
REACH = 12  # how far from a word just written its influence is learned


class Pointer(nn.Module):
    def __init__(self, config: ABSConfig) -> None:
        super().__init__()
        size = config.hidden_size
        self.positions = nn.Embedding(POSITIONS, size)
        self.neighbours = nn.ModuleList(nn.Linear(span * size, size) for span in SPANS)
        self.query = nn.Linear(size, size)
        self.from_matches = nn.Embedding(2 * REACH + 1, config.context_size)

    def keys(self, embedded: Tensor, mask: Tensor) -> Tensor:
        places = torch.arange(mask.shape[1], device=mask.device).clamp(max=POSITIONS - 1)
        states = embedded + self.positions(places)
        for layer, span in zip(self.neighbours, SPANS, strict=True):
            windows = nn.functional.pad(states * mask[..., None], (0, 0, span // 2, span // 2)).unfold(1, span, 1)
            states = states + layer(windows.mT.flatten(2)).relu()
        return states

    def forward(self, hidden: Tensor, contexts: Tensor, ids: Tensor, keys: Tensor) -> Tensor:
        """Score positions (B,T,M) by what stands there, and by how far they lie from each word of the context."""
        matches = (contexts[..., None] == ids[:, None, None]).to(hidden.dtype)
        matches = matches / matches.sum(-1, keepdim=True).clamp(min=1)
        places = torch.arange(ids.shape[1], device=ids.device)
        by_distance = self.from_matches((places - places[:, None]).clamp(-REACH, REACH) + REACH).permute(2, 0, 1)
        return self.query(hidden) @ keys.mT + 4 * matches.flatten(2) @ by_distance.flatten(0, 1)


# ---- modeling_mts.abs.encoders ----
"""The paper's four encoders. All that does not depend on the context is done once for each sentence."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from transformers.utils import ModelOutput



@dataclass
class Sentences:
    ids: Tensor  # B,M
    mask: Tensor  # B,M
    embedded: Tensor  # B,M,H: xt
    values: Tensor | None  # B,M,H for attention (xbar); B,1,H for an encoder that ignores the context
    pointer_keys: Tensor | None


@dataclass
class ABSEncoderOutput(ModelOutput):
    """`source` is no tensor, so `generate()` does not copy it for each beam."""

    source: Sentences


class ABSEncoder(nn.Module):
    main_input_name = "input_ids"

    def __init__(self, config: ABSConfig) -> None:
        super().__init__()
        self.config = config
        size, span = config.hidden_size, 2 * config.window + 1
        if config.encoder_kind != "none" or config.use_pointer:
            self.embeddings = nn.Embedding(config.vocab_size, size)  # F
        if config.encoder_kind == "convolutional":
            self.convolutions = nn.ModuleList(
                nn.Conv1d(size, size, span, padding="same") for _ in range(config.conv_layers)
            )
        if config.encoder_kind == "attention":
            self.context_embeddings = nn.Embedding(config.vocab_size, config.embedding_size)  # G
            self.query = nn.Linear(config.context_size * config.embedding_size, size, bias=False)  # P
        self.pointer = Pointer(config) if config.use_pointer else None
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, input_ids: Tensor, attention_mask: Tensor | None = None, **kwargs: Any) -> ABSEncoderOutput:
        mask = input_ids != self.config.pad_token_id if attention_mask is None else attention_mask.bool()
        if not mask[:, 0].all():
            raise ValueError("ABS needs sentences that are not empty, padded on the right")
        embedded = mask[..., None]
        if hasattr(self, "embeddings"):
            embedded = self.dropout(self.embeddings(input_ids)) * embedded
        keys = None if self.pointer is None else self.pointer.keys(embedded, mask)
        ids = input_ids.masked_fill(~mask, self.config.pad_token_id)
        return ABSEncoderOutput(source=Sentences(ids, mask, embedded, self._values(embedded, mask), keys))

    def _values(self, embedded: Tensor, mask: Tensor) -> Tensor | None:
        kind, window = self.config.encoder_kind, self.config.window
        if kind == "bag_of_words":
            return embedded.sum(1, keepdim=True) / mask.sum(1)[:, None, None]
        if kind == "convolutional":
            return self._convolve(embedded.mT, mask[:, None]).mT
        if kind == "attention":  # words beyond the edges count as zeros
            return nn.functional.pad(embedded, (0, 0, window, window)).unfold(1, 2 * window + 1, 1).mean(-1)
        return None

    def _convolve(self, states: Tensor, mask: Tensor) -> Tensor:
        """Pooling rounds up and the mask follows it, so a sentence may be shorter than 2^L."""
        for convolution in self.convolutions:
            states = convolution(states * mask).masked_fill(~mask, -torch.inf)
            states, mask = nn.functional.max_pool1d(states, 2, ceil_mode=True).tanh(), mask[..., ::2]
        return states.masked_fill(~mask, -torch.inf).amax(-1, keepdim=True)

    def read(self, source: Sentences, contexts: Tensor) -> tuple[Tensor | None, Tensor | None]:
        """Return enc (B,T,H) for contexts (B,T,C), and the attention (B,T,M) if there is one."""
        if source.values is None:
            return None, None
        if self.config.encoder_kind != "attention":
            return source.values.expand(-1, contexts.shape[1], -1), None
        scores = self.query(self.dropout(self.context_embeddings(contexts)).flatten(2)) @ source.embedded.mT
        attention = scores.masked_fill(~source.mask[:, None], -torch.inf).softmax(-1)
        return attention @ source.values, attention


# ---- modeling_mts.batching ----
"""Batches for decoding, which waste little padding and have a bounded size."""

from collections.abc import Iterator, Mapping


def batches_by_length(lengths: Mapping[int, int], most_rows: int, most_tokens: int) -> Iterator[list[int]]:
    """Yield the keys of `lengths`, longest first. `most_tokens` counts padding; a longer row goes alone."""
    waiting = sorted(lengths, key=lambda i: -lengths[i])
    while waiting:
        size = max(1, min(most_rows, most_tokens // lengths[waiting[0]]))
        yield waiting[:size]
        waiting = waiting[size:]


# ---- modeling_mts.errors ----
"""The one error that means "your input", as opposed to "our bug"."""


class InputError(ValueError):
    """Bad input. The message names the file, the row and the cause, as far as they are known."""


# ---- modeling_mts.text.verbs ----
"""Enough about English verbs to see whether a clause is whole. A verb that is missing here only prevents a cut."""

import re

AUXILIARIES = frozenset("is are was were has have had will would can could may might must should does did".split())
IRREGULAR_PAST = frozenset(
    """arose awoke beat became began bore bought broke brought built burnt came caught chose cut dealt drew drove fell
    felt fled flew forgot fought found froze gave got grew held hid hit hung kept knew laid lay led left lent lost made
    meant met oversaw overtook overthrew paid put quit ran rang rebuilt rode rose said sang sank sat saw sent set shot
    shut slid sold sought spent split spoke spread stole stood struck swam swept swore taught thought threw told took
    undertook underwent upheld went withdrew woke won wore wrote""".split()
)
# Headlines and news timelines use the present. These are seldom plural nouns.
PRESENT = frozenset(
    """accepts accuses acknowledges adds admits adopts agrees allows announces apologises apologizes appears appoints
    approves argues arrives asks attends becomes begins brings buys calls closes comes completes concludes condemns
    confirms consists contains continues creates decides declares defends delivers denies describes destroys dies
    discovers dismisses elects emerges enters establishes expands explodes extends fails falls files finds fires flees
    follows gets gives goes grows hears hits holds imposes includes indicates insists introduces invades joins keeps
    kills launches leads leaves loses makes marries meets opens operates passes pays pleads pledges promises proposes
    provides publishes puts raises reaches receives refuses rejects releases remains removes replaces resigns resumes
    retires returns reveals rises runs says sees seizes sells sends serves sets signs sinks speaks starts steps submits
    suffers suggests suspends takes tells testifies threatens travels tries turns unveils urges visits votes vows warns
    wins withdraws writes""".split()
)
NOT_PAST = frozenset("red bed need speed seed feed breed creed hundred sacred indeed naked aged exceed proceed".split())
NOT_PARTICIPLES = frozenset("during spring king thing something nothing morning evening string ring wing".split())
# After one of these, a word is a noun or an adjective, whatever it looks like.
BEFORE_NOUN = frozenset("the a an his her its their of in on at for by with from to newly most many several".split())


def is_finite(word: str) -> bool:
    past = (
        word.endswith("ed")
        and word.islower()
        and word not in NOT_PAST
        and ("-" not in word or word[:3] in ("co-", "re-"))
    )
    return past or word in AUXILIARIES or word in IRREGULAR_PAST or word in PRESENT


def is_participle(word: str) -> bool:
    return bool(re.fullmatch(r"[a-z]{2,}ing", word)) and word not in NOT_PARTICIPLES


# ---- modeling_mts.text.clauses ----
"""The top-level shape of an English sentence: what opens it, where its subject starts, and its main verb."""

import re
from typing import NamedTuple


# A quotation or a bracket is one token, so that no cut can fall inside it.
TOKEN = re.compile(
    r'"[^"]*"|“[^”]*”|‘[^’]*’(?!\w)|(?<!\w)\'[^\']*\'(?!\w)|\([^()]*\)|\[[^\][]*\]|\w+(?:[-–.\'’&/]\w+|[,:]\d+)*|\S'
)
PREPOSITIONS = frozenset(
    """in on at by from for with during between around throughout under upon within as since until after before
    following to""".split()
)
SUBORDINATORS = frozenset(
    "when while although though because once whilst despite if unless after before since as".split()
)
RELATIVES = frozenset("who whom whose which that where when".split())
PRONOUNS = frozenset("he she it they".split())
SUBJECT_STARTERS = frozenset(
    """the a an his her its their this these both all there one two three four five six several many some about over
    more police""".split()
)
TIME_WORDS = frozenset(
    "later early soon shortly then also that next last today yesterday earlier prior beginning starting".split()
)
LEADING_DATE = re.compile(
    r"(?:In|On|By|From|Since|Between|Around|During) [\w ,–]{0,30}?\d{4}"
    r"(?:(?: to | until | and |[–-])\d{2,4})? (?=[A-Za-z])"
    r"|(?:(?:Earlier|Late|Early) )?(?:(?i:on|last) [A-Z][a-z]+day|(?i:yesterday|today|this (?:morning|week)))"
    r"(?: (?:morning|afternoon|evening|night))? (?=\w)"
)


class Token(NamedTuple):
    text: str
    start: int
    end: int


class Clause(NamedTuple):
    """`subject` and `verb` index `tokens`. Unless `sure`, the verb may be a participle: "The hall built in 1850"."""

    tokens: list[Token]
    subject: int
    verb: int
    sure: bool


def main_clause(sentence: str) -> Clause | None:
    """Return None where the shape is not plain; such a sentence is quoted whole."""
    tokens = [Token(found[0], *found.span()) for found in TOKEN.finditer(sentence)]
    words = [token.text for token in tokens]
    for subject in _subject_places(sentence, tokens):
        verb = _verb_after(words, subject)
        if verb is not None:
            named = words[verb - 1].lower() in PRONOUNS or (
                words[verb - 1][0].isupper() and words[subject].lower() != "the"
            )
            after = words[verb + 1] if verb + 1 < len(words) else ""
            return Clause(tokens, subject, verb, words[verb] in AUXILIARIES or named or after not in PREPOSITIONS)
    return None


def _subject_places(sentence: str, tokens: list[Token]) -> list[int]:
    dated = LEADING_DATE.match(sentence)
    if len(tokens) < 2 or not (dated or _opens_phrase(tokens[0].text.lower(), tokens[1].text)):
        later = len(tokens) > 3 and "later" in (token.text for token in tokens[1:4])  # "Two years later, ..."
        if not later or "," not in (token.text for token in tokens[2:5]):
            return [0]
    places = [i + 1 for i, token in enumerate(tokens[:-1]) if token.text == ","][:4]
    # Past the first comma, "Leith, Scotland" is more likely one place than the start of the subject.
    places = places[:1] + [i for i in places[1:] if not (tokens[i - 2].text.istitle() and tokens[i].text.istitle())]
    if dated:
        places += [i for i, token in enumerate(tokens) if token.start == dated.end()]
    return [i for i in sorted(places) if _can_be_subject(tokens[i].text)]


def _opens_phrase(word: str, following: str) -> bool:
    adverb = following == "," and (word.endswith("ly") or word in ("however", "meanwhile", "afterwards", "thereafter"))
    participle = (is_participle(word) or is_finite(word) or word == "born") and not is_finite(following)
    return adverb or participle or word in PREPOSITIONS | SUBORDINATORS | TIME_WORDS or word == "according"


def _can_be_subject(word: str) -> bool:
    return (
        word in PRONOUNS
        or word in SUBJECT_STARTERS
        or word[0].isupper()
        or word[0] in '"“'
        or bool(re.fullmatch(r"\d{1,3}(?:,\d+)*", word))
    )


def _verb_after(words: list[str], subject: int) -> int | None:
    """Find the verb, stepping over one aside between commas. Any other comma or clause on the way is a doubt."""
    i = subject + 1
    while i < min(len(words), subject + 40):
        word = words[i]
        if (word == "," and subject == 0) or (
            word == "," and words[i + 1 : i + 2] in (["who"], ["which"], ["a"], ["an"])
        ):
            closing = next((j for j in range(i + 2, len(words) - 1) if words[j] == ","), None)
            return closing + 1 if closing and is_finite(words[closing + 1]) else None
        if word in (",", ";", ":") or word in RELATIVES or word in PRONOUNS:
            return None
        if is_finite(word) and words[i - 1].lower() not in BEFORE_NOUN and not words[i - 1].endswith(("'s", "’s")):
            return None if word in PRESENT and words[i + 1 : i + 2] == ["of"] else i  # "the charred remains of"
        i += 1
    return None


# ---- modeling_mts.text.qualifiers ----
"""Words that change whether a statement holds. Nothing that shortens text may part them from what they govern."""

import re

# These reverse or suspend a claim, so that even dropping a detail can make it false: "did not play [until 1990]".
NEGATION = re.compile(
    r"\b(?:not|no|never|none|nor|neither|nobody|nothing|cannot|without|hardly|barely|rarely|seldom|unable|unless|if"
    r"|whether|except|den(?:y|ies|ied|ying|ial)|refus\w+|declin(?:e|es|ed|ing) to|fail\w* to|reject\w*|ban(?:s|ned)?"
    r"|barred|prohibit\w*|forb[ai]d\w*|prevent\w*|ruled? out|acquitt\w+|provided that|as long as|contingent|subject to"
    r"|pending|instead of|rather than)\b(?!\.\s?\d)|n['’]t\b"
    r"|[不未没沒无無非否勿莫]|拒[绝絕]|禁止|如果|若|倘|除了|除外",
    re.IGNORECASE,
)
# These take back what was said before them.
REVERSAL = re.compile(
    r"\b(?:den(?:y|ies|ied|ial)|alleg(?:es|edly)|false\w*|untrue|hoax|myth|retract\w*|recant\w*|disput(?:es|ed)|debunk\w*"
    r"|disprov\w+|refut\w+|unconfirmed|unverified|unproven|unfounded|baseless|overturn\w*|quashed|annulled|reversed"
    r"|exonerat\w+|acquitt\w+|cleared of|innocent|fabricat\w+|fake[ds]?|forge(?:d|ry)|bogus|turned out|not true)\b"
    r"|否[认認]|不[实實]|[辟闢][谣謠]|澄清|[伪偽]造|捏造|推翻|平反|[无無]罪",
    re.IGNORECASE,
)
# A clause that opens with one of these limits the clause beside it.
CONTRAST = re.compile(r"\b(?:but|although|though|yet|albeit|whereas)\b|[，；](?:但|不[过過]|然而|可是|惟|唯)")
# These say who claims it, how sure it is, or that it was only intended.
HEDGE = re.compile(
    r"\b(?:alleg\w+|claim\w*|report(?:s|ed|edly)|rumou?r\w*|accus\w+|suspect\w*|according|purported\w*|suppos\w+"
    r"|apparent\w*|possibl\w+|probabl\w+|perhaps|(?:un)?likely|presum\w+|reputed\w*|seem\w*|believ\w+|thought|fear\w*"
    r"|sa(?:y|ys|id|ying)|told|tells?|stat(?:ed|ing)|(?-i:states)|wr(?:ote|ites)(?=\W*$)|add(?:s|ed)(?=\W*$)|argu\w+|insist\w*"
    r"|suggest\w*|warn\w*|estimat\w+|speculat\w+|(?-i:may)|might|could|would|should|wrong\w*|incorrect\w*"
    r"|mistaken\w*|erroneous\w*|legend|doubt\w*|boast\w*|invented|cancel\w*|postponed|unsuccessful\w*|withdrawn"
    r"|dismissed|dropped|revoked|rescinded|abandoned"
    r"|plan(?:s|ned|ning)|propos\w+|expect\w*|intend\w*|hop(?:es?|ed|ing)|in theory|at first glance)\b"
    r"|[据據]|[称稱]|表示|[认認][为為]|可能|或[许許]|也[许許]|疑|涉嫌|指控|[传傳][闻聞言说說]|相[传傳]|[谣謠]|[误誤]|[计計][划劃]"
    r"|[预預][计計定]|原定|打算|[拟擬]|取消|撤[回销銷]",
    re.IGNORECASE,
)
# After these, a further detail may be what makes the claim true: "the first to win it [while in office]".
RANKING = re.compile(
    r"\b(?:first|second|third|only|last|most|least|best|worst|fewest|few|all|every|any|record|\w{3,}est|\d+th)\b"
)


def is_qualified(text: str) -> bool:
    return any(pattern.search(text) for pattern in (NEGATION, REVERSAL, CONTRAST, HEDGE))


# ---- modeling_mts.text.words ----
"""Words, and which language they are in."""

import re

HAN = "\u3400-\u4dbf\u4e00-\u9fff"
WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
YEAR = re.compile(r"(?<![\d,.$£€])(?:1\d{3}|20\d\d)(?!\d)")
FUNCTION_WORDS = frozenset(
    """a an the of in on at to for from by with and or but as is was are were be been being has had have he she it they
    his her its their him them we our i my you who which that this these those also s there after before during into
    over under than then when while where will would can could do does did""".split()
) | frozenset("的了是在于於和与與及为為其他她也并並曾年月日")
# Frequent in other languages that use the Latin alphabet, and no English words.
FOREIGN_WORDS = frozenset(
    """le la les de des du et est une un dans sur pour el los las y en se que por con una fue del em um uma foi da il di
    che della è der das und ist wurde mit von im ein eine den het een werd op och og av på är er til na ze byl
    bir ile ja oli az és și în yang dan dari dengan pada untuk và của ng sa ang mga wa ya kwa""".split()
)
SAMPLED_CHARACTERS = 20_000


def words_of(text: str) -> list[str]:
    """Lower-cased words; each Chinese character counts as one."""
    return WORD.findall(text.lower())


def content_words(text: str) -> set[str]:
    return set(words_of(text)) - FUNCTION_WORDS


def language_of(text: str) -> str | None:
    """Return "en" or "zh", or None for text that is evidently in another language."""
    text = text[:SAMPLED_CHARACTERS]
    words = [word for word in WORD.findall(text) if not word.isdigit()]
    han, kana = (len(re.findall(f"[{letters}]", text)) for letters in (HAN, "\u3040-\u30ff"))
    name_words = len(re.findall("[A-Z][A-Za-z]* (?=[A-Z])", text)) if han else 0  # a Latin name counts as one word
    if han > len(words) - han - name_words or kana > 5:
        return "zh" if kana * 10 <= han else None
    other_script = sum(word[0] > "\u024f" for word in words) - han
    english = sum(word in FUNCTION_WORDS for word in words)
    foreign = sum(word in FOREIGN_WORDS or (word.islower() and not word.isascii()) for word in words)
    return None if other_script * 2 > len(words) or foreign > english + 1 or (len(words) > 150 > english * 75) else "en"


# ---- modeling_mts.abs.outline ----
"""What the rules of safe compression know about a sentence. Word 0 is the start, and `end` is one past the last."""

import re
from collections.abc import Sequence
from itertools import accumulate


MARKS = frozenset(",;:.!?")
PLACES = frozenset("in on at near during outside off across throughout".split())
DETAILS = PLACES | frozenset(
    "after before following with from for by amid over against under despite including".split()
)
LINKS = PREPOSITIONS | SUBORDINATORS | RELATIVES | DETAILS | frozenset("of and or but into about than".split())
JOINTS = LINKS | MARKS
UNFINISHED = frozenset("new first more most some one two three several up out due shortly just day days".split())
NEVER_LAST = FUNCTION_WORDS | JOINTS | AUXILIARIES | UNFINISHED
OPENS_CLAUSE = (RELATIVES | SUBORDINATORS | frozenset("said says saying say claims claimed".split())) - PREPOSITIONS
WHEN = re.compile(
    r"\b(?:(?:(?:[Ee]arlier|late|early) )?(?:(?:[Oo]n |[Ll]ast |this )?(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
    r"|yesterday|today|tonight|(?:this|last) (?:week|month|year|night|morning|evening))"
    r"(?: (?:morning|afternoon|evening|night))?|recently|now|officially|formally)\b"
)


class Outline:
    """Attributes:
    negates, qualifies: whether word i is part of a negation; of a negation or a hedge.
    enclosed: whether a quotation or a bracket is open after word i.
    times: for a word that starts a phrase like "on Monday", the word after that phrase.
    """

    def __init__(self, sentence: str, spans: Sequence[tuple[int, int]]) -> None:
        self.sentence, self.spans = sentence, [(0, 0), *spans]
        self.words = words = ["", *(sentence[a:b] for a, b in spans), "", "", ""]
        self.lower, self.end = [word.lower() for word in words], len(spans) + 1
        self.is_verb = [is_finite(word) and self.lower[i - 1] not in BEFORE_NOUN for i, word in enumerate(words)]
        self.negates = self._covered_by(NEGATION)
        self.qualifies = list(map(max, self.negates, self._covered_by(HEDGE), self._covered_by(REVERSAL)))
        quotes = accumulate(word.count('"') for word in words)
        depths = accumulate(word.count("(") + word.count("“") - word.count(")") - word.count("”") for word in words)
        self.enclosed = [bool(count % 2 or depth > 0) for count, depth in zip(quotes, depths, strict=True)]
        starting, after = ({span[side]: i + side for i, span in enumerate(self.spans)} for side in (0, 1))
        times = [found.span() for found in WHEN.finditer(sentence)]
        self.times = {starting[a]: after[b] for a, b in times if a in starting and b in after}
        self.subject, self.verb = self._subject_and_verb()

    def _covered_by(self, pattern: re.Pattern[str]) -> list[bool]:
        covered = [False] * len(self.words)
        for found in pattern.finditer(self.sentence):
            for i, (start, end) in enumerate(self.spans):
                covered[i] |= found.start() < end and start < found.end()
        return covered

    def _subject_and_verb(self) -> tuple[int, int]:
        """Without a plain clause, the main verb is taken to be the first auxiliary, or else the first verb."""
        verbs = [i for i, is_verb in enumerate(self.is_verb) if is_verb and self.lower[i - 1] not in RELATIVES]
        auxiliary = next((i for i in verbs if self.words[i] in AUXILIARIES), 0)
        clause = main_clause(self.sentence)
        if clause is None:
            return 1, auxiliary or next(iter(verbs), self.end - 1)
        places = (clause.tokens[i].start for i in (clause.subject, clause.verb))
        subject, verb = (sum(start <= place for start, _ in self.spans[1:]) for place in places)
        sure = clause.sure and self.words[verb + 1] != "by" and self.words[verb] not in ("named", "called", "titled")
        auxiliary_is_elsewhere = set(self.lower[verb:auxiliary]) & (OPENS_CLAUSE | {",", "after", "and", "as"})
        return subject, verb if sure or auxiliary_is_elsewhere else max(verb, auxiliary)


# ---- modeling_mts.abs.deletions ----
"""The phrases that a headline may leave out. Each rule yields a j such that words i to j - 1 can go."""

from collections.abc import Iterator



def deletions_from(outline: Outline, i: int) -> list[int]:
    """Whatever a rule says, no negation or hedge goes, nor the word after a negation, nor part of a quotation."""
    if outline.enclosed[i - 1] or outline.negates[i - 1]:
        return []
    stops = [*_small_words(outline, i), *_asides(outline, i)]
    if outline.subject <= i < outline.verb:
        stops += _titles(outline, i) if i == outline.subject else _subject_details(outline, i)
    return [j for j in stops if not any(outline.qualifies[i:j]) and not outline.enclosed[j - 1]]


def _small_words(outline: Outline, i: int) -> Iterator[int]:
    """ "[The] council [has] approved", "Man [was] arrested in"."""
    word, following = outline.lower[i : i + 2]
    is_article = word in ("a", "an", "the") and (i == 1 or outline.words[i].islower())
    if is_article and following not in ("few", "little", "number"):
        yield i + 1
    if word in ("has", "have") and (following.endswith("ed") or following in ("won", "lost", "said", "made", "found")):
        yield i + 1
    participle = i + 1 + (following == "been")
    if word in ("was", "were", "has", "have") and outline.is_verb[participle]:
        yield from [participle] * (outline.lower[participle + 1] in DETAILS | MARKS)


def _asides(outline: Outline, i: int) -> Iterator[int]:
    """The sentence's opener, a bracket, "on Monday", and a named place before the verb or a wider place."""
    before, word = outline.lower[i - 1 : i + 1]
    if i == 1 and outline.subject > 1:
        yield outline.subject
    if word.startswith("("):
        yield from [j + 1 for j in range(i, outline.end) if not outline.enclosed[j]][:1]
    if i in outline.times and before not in LINKS and not outline.words[outline.times[i]].istitle():
        yield outline.times[i]
    if word in PLACES and i > outline.subject and not outline.is_verb[i - 1] and before not in NEVER_LAST:
        joints = (j for j in range(i + 1, outline.end) if outline.lower[j] in JOINTS or outline.is_verb[j])
        stop = next((j for j in joints if outline.lower[j] != "of"), 0)
        resumes = stop == outline.verb or outline.lower[stop] in ("in", "after", "following")
        if stop > i + 1 and outline.words[stop - 1].istitle() and resumes:
            yield stop


def _titles(outline: Outline, i: int) -> Iterator[int]:
    """ "[The veteran chess player] Ada Lind"."""
    stop = next((j for j in range(i, outline.verb) if outline.lower[j] in JOINTS), outline.verb)
    for j in range(i + 2, stop - 1):
        noun = outline.words[j - 1]
        is_name = all(word[0].isupper() for word in outline.words[j:stop])
        if is_name and noun.islower() and noun not in FUNCTION_WORDS and not noun.endswith(("'s", "’s")):
            yield j


def _subject_details(outline: Outline, i: int) -> Iterator[int]:
    """ "Ten passengers [on a jet that crashed] are suing": what is left says less, and is still true."""
    kept, (word, following) = outline.lower[outline.subject : i], outline.lower[i : i + 2]
    if word == "," and outline.words[outline.verb - 1] == "," and not {",", "and"} & set(kept):
        yield outline.verb
    is_participial = (outline.is_verb[i] or is_participle(word)) and following in LINKS
    modifies = (
        word in DETAILS
        or word in RELATIVES
        or is_participial
        or (word == "," and following in ("including", "who", "which"))
    )
    if not modifies or outline.is_verb[i - 1] or kept[-1] in NEVER_LAST or is_participle(kept[-1]):
        return
    is_general = RANKING.search(" ".join(kept)) or (len(kept) == 1 and kept[0].endswith("s"))  # "Cars [with this part]"
    if not is_general and not any(outline.negates[: outline.verb + 3]):
        yield outline.verb


# ---- modeling_mts.abs.endings ----
"""Where a headline may stop: after the main verb, at the end of a phrase, with no clause left open."""

import re
from collections.abc import Iterator


CONDITION = re.compile(r"\b(?:unless|if)\b")
STARTS_CLAUSE = frozenset("which who where when while because as since".split())
TAKES_A_CLAUSE = re.compile(
    r"\b(?:ask|urg|order|request|allow|forc|call|want|expect|told|tell|warn|caus|help|led|lead"
    r"|is|are|was|were|be[ce]|from|said|say)(?:[eo]?[dsn]|ing|me|ame)?\b"
)


def may_end_after(outline: Outline) -> Iterator[bool]:
    """Yield an answer for each word."""
    limits = [found for pattern in (REVERSAL, CONDITION) for found in pattern.finditer(outline.sentence)]
    retracted = max((found.start() for found in limits), default=-1)
    waits_for_verb = negated = False
    for a in range(1, outline.end):
        word = outline.lower[a]
        opens = word in OPENS_CLAUSE or (word in ("after", "before", "as") and any(outline.is_verb[a + 2 : a + 6]))
        waits_for_verb = a >= outline.verb and (opens or (waits_for_verb and not outline.is_verb[a]))
        negated = negated or outline.negates[a]
        if a + 2 == outline.end and outline.words[a + 1] in (".", "!"):
            yield True
        elif a < outline.verb or waits_for_verb or word in NEVER_LAST or outline.enclosed[a]:
            yield False
        else:
            yield outline.spans[a][1] > retracted and _phrase_ends(outline, a, negated)


def _phrase_ends(outline: Outline, a: int, negated: bool) -> bool:
    word, following, second = outline.lower[a : a + 3]
    if following in MARKS:
        in_a_list = outline.words[a].islower() and second not in LINKS and outline.lower[a + 3] in (",", "and")
        return not in_a_list
    verbal = outline.is_verb[a] or is_participle(word) or word.endswith("ly")
    verbal = verbal or outline.lower[a - 1] in ("to", "will", "be", "been")
    wants_more = verbal and a > outline.verb + 2  # "farmers affected [by the drought]"
    if following == "and":
        return is_finite(second) and not wants_more
    if negated:  # any other detail may be just what is denied
        return False
    starts_detail = following in DETAILS or following in STARTS_CLAUSE
    return (starts_detail and not wants_more) or a + 1 in outline.times or (not verbal and _object_ends(outline, a))


def _object_ends(outline: Outline, a: int) -> bool:
    """ "signed a bill [that changes ...]", "hired a firm [to audit ...]", "found a wreck [buried in ...]"."""
    following, second = outline.lower[a + 1], outline.words[a + 2]
    if a < outline.verb + 2 or TAKES_A_CLAUSE.search(" ".join(outline.lower[outline.verb : a + 1])):
        return False
    if following == "to":
        return second.islower() and second not in FUNCTION_WORDS
    if following == "that":
        return is_finite(second)
    is_adjective = outline.words[a].endswith(("al", "ic", "ive", "ous", "'s"))
    is_participial = (is_participle(following) or outline.is_verb[a + 1]) and (second in LINKS or second in BEFORE_NOUN)
    return is_participial and second != "of" and not is_adjective


# ---- modeling_mts.abs.jumps ----
"""Which source word may follow which in a headline. Word 0 is the start, and the one past the last is the end."""

from collections.abc import Sequence



def plain_jumps(words: Sequence[str], keep_order: bool) -> list[list[int]]:
    """Extractive mode takes the source's words in any order, and compression mode only forwards."""
    end = len(words) + 1
    firsts = {words.index(word) + 1 for word in words}
    return [
        [b for b in range(1, end) if b == a + 1 or (b > a if keep_order else b in firsts and b != a)] + [end] * (a > 0)
        for a in range(end)
    ]


def safe_jumps(sentence: str, spans: Sequence[tuple[int, int]]) -> list[list[int]]:
    """Compression that deletes only whole phrases, so that names, numbers and the main clause stay as they were."""
    outline = Outline(sentence, spans)
    words, end = outline.words, outline.end
    lands = {end: [end]}  # deletions chain: where a headline can go on, once it has reached word i
    for i in range(end - 1, 0, -1):
        lands[i] = sorted({i, *(b for j in deletions_from(outline, i) for b in lands[j])})
    table = [[b for b in lands[1] if b < end and words[b] not in MARKS] or [1]]
    for a, may_end in enumerate(may_end_after(outline), 1):
        before_verb = words[a] in MARKS and a < outline.verb  # a comma must not be left between subject and verb
        jumps = [
            b for b in lands[a + 1][1:] if b < end and words[b] not in MARKS and not (before_verb and b >= outline.verb)
        ]
        table.append([a + 1, *jumps, *[end] * (may_end and a + 1 < end)])
    return table


# ---- modeling_mts.abs.lattice ----
"""What a hypothesis may write next, as tensors: any token of the vocabulary, or a position in its source."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor


SOURCE_WORD = re.compile(
    r"(?:[A-Za-z]\.){2,}|(?:\S+-)?(?:Mrs?|Dr|St|Jr|Sen|Gov|Gen|Inc|Corp|No|[A-Z])\.(?= )|\S+?(?=[,;:.!?]*(?:\s|$))"
)
UNREACHABLE = 10_000


class Lattice(NamedTuple):
    """N candidates for each sentence. Lengths are in words, or in bytes with a space before each word."""

    tokens: Tensor  # B,N
    cost: Tensor  # B,N: what it adds to the length
    fewest: Tensor  # B,N: the least that must follow it
    most: Tensor  # B,N: the most that can
    once: Tensor  # B,N: it may not be repeated
    moves: Tensor | None  # B,N+1,N: which may follow which; row N is the start. None lets anything follow


def vocabulary_lattice(tokenizer: Any, batch: int, in_bytes: bool) -> Lattice:
    pieces = tokenizer.convert_ids_to_tokens(list(range(len(tokenizer))))
    opens = torch.tensor([piece.startswith(" ") for piece in pieces])
    sizes = torch.tensor([1 if re.fullmatch("<0x..>", piece) else len(piece.encode()) for piece in pieces])
    once = opens & (sizes > 3) if "<0x00>" in pieces else opens  # a short subword begins many words
    special = sorted(set(tokenizer.added_tokens_decoder) - {tokenizer.eos_token_id})
    cost, fewest, most = (
        sizes if in_bytes else opens.long(),
        torch.zeros_like(sizes),
        torch.full_like(sizes, UNREACHABLE),
    )
    cost[tokenizer.eos_token_id] = most[tokenizer.eos_token_id] = 0
    fewest[special] = UNREACHABLE
    tokens, cost, fewest, most, once = (
        x.expand(batch, -1) for x in (torch.arange(len(pieces)), cost, fewest, most, once)
    )
    return Lattice(tokens, cost, fewest, most, once, None)


def source_lattice(encoded: Sequence[Any], mode: str, in_bytes: bool, eos: int) -> Lattice:
    """Candidates are the tokens of each `EncodedTimeline`; its closing separator stands for the end of the headline."""
    size = max(len(one.ids) for one in encoded)
    columns = np.zeros((4, len(encoded), size), dtype=np.int64)
    moves = np.zeros((len(encoded), size + 1, size), dtype=bool)
    for row, one in enumerate(encoded):
        columns[0, row, : len(one.ids)] = [*one.ids[:-1], eos]
        _fill(one.events[0], mode, in_bytes, columns[1:, row], moves[row])
    tokens, cost, fewest, most = torch.from_numpy(columns)
    return Lattice(tokens, cost, fewest, most, tokens != eos, torch.from_numpy(moves))


def _fill(passage: Any, mode: str, in_bytes: bool, lengths: np.ndarray, moves: np.ndarray) -> None:
    """A word is written whole: its tokens follow each other, and only its last may jump."""
    text, count = passage.text, len(passage.offsets)
    spans = [found.span() for found in SOURCE_WORD.finditer(text)]
    token_ends = np.array([end for _, end in passage.offsets])
    firsts, keep = np.unique(
        token_ends.searchsorted([a - (text[a - 1 : a] == " ") for a, _ in spans], "right"), return_index=True
    )
    firsts[0] = 0
    starts = [spans[i][0] for i in keep]
    spans = [(a, len(text[:b].rstrip())) for a, b in zip(starts, [*starts[1:], len(text)], strict=True)]
    words = [text[a:b] for a, b in spans]
    jumps = safe_jumps(text, spans) if mode == "safe" else plain_jumps(words, mode == "compression")
    costs = [len(word.encode()) + 1 if in_bytes else int(any(map(str.isalnum, word))) for word in words]
    costs, first, last = [0, *costs, 0], [0, *firsts.tolist(), count], [-1, *(firsts[1:] - 1).tolist(), count - 1]
    fewest, most = [0] * len(costs), [0] * len(costs)
    for a in range(len(words), 0, -1):
        fewest[a] = min(costs[b] + fewest[b] for b in jumps[a] if b > a)
        most[a] = UNREACHABLE if mode == "extractive" else max(costs[b] + most[b] for b in jumps[a])
    sizes = np.diff([*first[1:], count + 1])
    lengths[0, first[1:]] = costs[1:]
    lengths[1:, : count + 1] = np.repeat([fewest[1:], most[1:]], sizes, 1)
    moves[np.arange(count), np.arange(1, count + 1)] = True
    moves[
        [last[a] for a, targets in enumerate(jumps) for _ in targets], [first[b] for targets in jumps for b in targets]
    ] = True


# ---- modeling_mts.abs.features ----
"""The extractive features of ABS+."""

import torch
from torch import Tensor
from torch.nn.functional import pad


def match_features(source_ids: Tensor, contexts: Tensor, occurs: Tensor) -> Tensor:
    """Return features 2 to 5 (B,K,4,N) of each candidate word after each hypothesis.

    `contexts` (B,K,2+) ends in y_{i-1} and y_i. `occurs` (B,M,N) is 1 where source token j is candidate n.
    """
    last, before = (source_ids[:, None] == contexts[..., back, None] for back in (-1, -2))
    bigram = pad(last, (1, 0))[..., :-1]
    trigram = bigram & pad(before, (2, 0))[..., :-2]
    reordered = last.sum(-1, keepdim=True) > last.cumsum(-1)  # y_i stands somewhere after j
    by_position = torch.stack([torch.ones_like(last), bigram, trigram, reordered], 2).to(occurs.dtype)
    return (by_position.flatten(1, 2) @ occurs).clamp_(max=1).unflatten(1, (-1, 4))


# ---- modeling_mts.abs.search ----
"""The paper's beam search, with hypothesis recombination, for a batch of sentences at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import torch
from torch import Tensor


SEARCH_MODES = ("safe", "compression", "extractive", "abstractive")
USUAL_WORDS = (4, 7)
TOO_SHORT = 1000.0  # the price of each missing word: high, but a short sentence still gets a headline
KEEP_SHARE = 0.85  # finished sentences leave the batch when fewer than this share of it go on
TOKENS_A_WORD = 4  # at most, in abstractive mode, where nothing else ends a run of subwords


@dataclass(frozen=True)
class SearchOptions:
    """Attributes:
    mode: "abstractive" writes any word, "extractive" source words, "compression" source words in their order, and
        "safe" is compression that keeps names, numbers, negations and hedges whole, even if it must run longer.
    words: a fixed length; `max_bytes`: a cap instead. With neither, 4 to 7 words.
    weights: alpha; None for the checkpoint's own, which makes it ABS+ if it was tuned.
    no_repeats: never write a word twice, as NAMAS does.
    """

    mode: str = "safe"
    num_beams: int = 4
    words: int | None = None
    max_bytes: int | None = None
    weights: Sequence[float] | None = None
    no_repeats: bool = True

    def __post_init__(self) -> None:
        if self.mode not in SEARCH_MODES:
            raise ValueError(f"the mode must be one of {', '.join(SEARCH_MODES)}, not {self.mode!r}")
        if self.words and self.max_bytes:
            raise ValueError("give a length in words or a cap in bytes, not both")
        if any(number is not None and number < 1 for number in (self.num_beams, self.words, self.max_bytes)):
            raise ValueError("the beam and the length must be at least 1")

    @property
    def length_range(self) -> tuple[int, int]:
        if self.max_bytes:
            return self.max_bytes * 2 // 3, self.max_bytes + 1  # the first word has no space before it
        return (self.words, self.words) if self.words else USUAL_WORDS


class Beams(NamedTuple):
    tokens: Tensor  # B,K,t: after the start symbols
    picks: Tensor  # B,K,t: the candidates they came from, after N for the start
    score: Tensor  # B,K
    length: Tensor  # B,K
    features: Tensor  # B,K,5: summed


class Finished(NamedTuple):
    score: float
    tokens: list[int]
    picks: list[int]
    features: list[float]


class BeamSearch:
    def __init__(self, model: Any, source: Sentences, lattice: Lattice, options: SearchOptions) -> None:
        self.model, self.source, self.lattice, self.options = model, source, lattice, options
        self.weights = source.ids.new_tensor(
            options.weights or model.config.feature_weights or PLAIN_ABS, dtype=model.dtype
        )
        self.occurs = (source.ids[..., None] == lattice.tokens[:, None]).to(model.dtype)
        self.memory = max(model.config.context_size, 2)  # the trigram feature looks two words back
        self.ends = lattice.tokens == model.config.eos_token_id
        self.shortest, longest = options.length_range
        self.longest = torch.full_like(source.ids[:, :1, None], longest)
        if lattice.moves is not None and not options.max_bytes:  # run longer where nothing shorter is allowed
            least = (lattice.cost + lattice.fewest).masked_fill(~lattice.moves[:, -1], UNREACHABLE).amin(-1)
            self.longest = self.longest.maximum(least[:, None, None])

    def run(self, keep: int = 1) -> list[list[Finished]]:
        """Return the best `keep` finished hypotheses of each sentence, best first."""
        blank, count = self.source.ids[:, :1, None], self.lattice.tokens.shape[1]
        start = torch.full_like(blank, self.model.config.decoder_start_token_id).expand(-1, -1, self.memory)
        zeros = self.weights.new_zeros(len(blank), 1, 5)
        beams = Beams(start, torch.full_like(blank, count), zeros[..., 0], zeros[..., 0].long(), zeros)
        results: list[list[Finished]] = [[] for _ in blank]
        rows = list(range(len(blank)))
        for _ in range(count if self.lattice.moves is not None else TOKENS_A_WORD * self.options.length_range[1] + 1):
            scores, ranks, features = self._extend(beams)
            for row, finished in self._ended(beams, ranks, features):
                results[rows[row]].append(finished)
            going_on = self._recombine(beams, ranks.masked_fill(self.ends[:, None], -torch.inf))
            beams = self._best(beams, scores, going_on, features)
            alive = beams.score[:, 0].isfinite().nonzero()[:, 0]
            if not len(alive):
                break
            if len(alive) < KEEP_SHARE * len(rows):
                rows, beams = [rows[i] for i in alive.tolist()], Beams._make(x[alive] for x in beams)
                self._keep_sentences(alive)
        return [sorted(found, reverse=True)[:keep] for found in results]

    def _keep_sentences(self, rows: Tensor) -> None:
        self.source = replace(self.source, **{name: x[rows] for name, x in vars(self.source).items() if x is not None})
        self.lattice = Lattice._make(x if x is None else x[rows] for x in self.lattice)
        self.occurs, self.ends, self.longest = self.occurs[rows], self.ends[rows], self.longest[rows]

    def _ended(self, beams: Beams, ranks: Tensor, features: Tensor) -> Iterator[tuple[int, Finished]]:
        row, k, end = (self.ends[:, None] & (ranks > -torch.inf)).nonzero(as_tuple=True)
        summed = beams.features[row, k] + features[row, k, :, end]
        columns = ranks[row, k, end], beams.tokens[row, k, self.memory :], beams.picks[row, k, 1:], summed
        return zip(row.tolist(), map(Finished, *(column.tolist() for column in columns)), strict=True)

    def _extend(self, beams: Beams) -> tuple[Tensor, Tensor, Tensor]:
        """Return each extension's score (B,K,N), its rank with every constraint applied, and its features (B,K,5,N)."""
        lattice, contexts = self.lattice, beams.tokens[..., -self.model.config.context_size :]
        log_probs = self.model.log_probs(self.source, contexts, None if lattice.moves is None else lattice.tokens)
        features = torch.cat([log_probs[:, :, None], match_features(self.source.ids, beams.tokens, self.occurs)], 2)
        scores = beams.score[..., None] + self.weights @ features
        length = beams.length[..., None] + lattice.cost[:, None]
        allowed = length + lattice.fewest[:, None] <= self.longest
        if lattice.moves is not None:
            allowed &= lattice.moves.gather(1, beams.picks[..., -1:].expand_as(allowed))
        else:
            allowed &= (length > 0) & (self.ends[:, None] | (beams.picks.shape[2] <= TOKENS_A_WORD * length))
        if self.options.no_repeats and self.options.mode in ("abstractive", "extractive"):
            allowed &= ~(torch.zeros_like(allowed).scatter_(-1, beams.picks[..., 1:], True) & lattice.once[:, None])
        missing = (self.shortest - length - lattice.most[:, None]).clamp(min=0)
        return scores, (scores - TOO_SHORT * missing).masked_fill(~allowed, -torch.inf), features

    def _recombine(self, beams: Beams, ranks: Tensor) -> Tensor:
        """Of the extensions that end in the same C words at the same length, only the best can win."""
        tail = torch.cat([beams.tokens[..., 1 - self.memory :], beams.length[..., None]], -1)
        group = (tail[:, :, None] == tail[:, None]).all(-1).long().argmax(-1)[..., None].expand_as(ranks)
        best = torch.full_like(ranks, -torch.inf).scatter_reduce_(1, group, ranks, "amax")
        return ranks.masked_fill(ranks < best.gather(1, group), -torch.inf)

    def _best(self, beams: Beams, scores: Tensor, ranks: Tensor, features: Tensor) -> Beams:
        top, flat = ranks.flatten(1).topk(min(self.options.num_beams, ranks[0].numel()))
        rows, parent, pick = (
            torch.arange(len(flat), device=flat.device)[:, None],
            flat // ranks.shape[2],
            flat % ranks.shape[2],
        )
        return Beams(
            torch.cat([beams.tokens[rows, parent], self.lattice.tokens[rows, pick, None]], -1),
            torch.cat([beams.picks[rows, parent], pick[..., None]], -1),
            scores[rows, parent, pick].masked_fill(top.isneginf(), -torch.inf),
            beams.length[rows, parent] + self.lattice.cost[rows, pick],
            beams.features[rows, parent] + features[rows, parent, :, pick],
        )


# ---- modeling_mts.abs.headlines ----
"""Sentences to headlines: batching around the search, and turning its tokens into text."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch


LONGEST_SENTENCE = 1000  # characters
BATCH_HYPOTHESES, BATCH_TOKENS = 256, 4096


class Headline(NamedTuple):
    text: str
    features: list[float]


@torch.inference_mode()
def write_headlines(
    model: Any, tokenizer: Any, sentences: Sequence[str], options: SearchOptions, keep: int = 1
) -> list[list[Headline]]:
    """Return the best `keep` for each sentence; none for a blank one, or if no word fits under `max_bytes`."""
    if any(len(sentence) > LONGEST_SENTENCE for sentence in sentences):
        raise InputError(f"a sentence has more than {LONGEST_SENTENCE:,} characters, which is the limit")
    encoded = {i: tokenizer.encode_timeline(" ".join(text.split())) for i, text in enumerate(sentences) if text.strip()}
    lengths = {i: len(one.ids) for i, one in encoded.items()}
    results: list[list[Headline]] = [[] for _ in sentences]
    for batch in batches_by_length(lengths, BATCH_HYPOTHESES // options.num_beams, BATCH_TOKENS):
        for i, finished in zip(
            batch, _search(model, tokenizer, [encoded[i] for i in batch], options, keep), strict=True
        ):
            results[i] = [
                Headline(_text(one, encoded[i].events[0], tokenizer, options), one.features) for one in finished
            ]
    return results


def _search(model: Any, tokenizer: Any, encoded: list[Any], options: SearchOptions, keep: int) -> list[list[Finished]]:
    rows = [torch.tensor(one.ids) for one in encoded]
    ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=model.config.pad_token_id)
    if options.mode == "abstractive":
        lattice = vocabulary_lattice(tokenizer, len(rows), bool(options.max_bytes))
    else:
        lattice = source_lattice(encoded, options.mode, bool(options.max_bytes), model.config.eos_token_id)
    lattice = Lattice._make(x if x is None else x.to(model.device) for x in lattice)
    return BeamSearch(model, model.encoder(ids.to(model.device)).source, lattice, options).run(keep)


def _text(finished: Finished, passage: Any, tokenizer: Any, options: SearchOptions) -> str:
    """Source words are taken from the source's own characters, so even one outside the vocabulary comes out whole."""
    if options.mode == "abstractive":
        text = tokenizer.decode(finished.tokens).replace("\ufffd", "")
    else:
        ends = [0, *(end for _, end in passage.offsets)]
        text = "".join(" " * (pick == 0) + passage.text[ends[pick] : ends[pick + 1]] for pick in finished.picks)
    text = re.sub(r"^[\s,;:.]+|[\s,;:]+$|(?<![A-Z.])\.$", "", text)
    return text[0].upper() + text[1:] if re.match(r"[a-z]+\b(?![-./@])", text) else text


# ---- modeling_mts.abs.modeling ----
"""ABS as a transformers model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from transformers import initialization
from transformers.utils import ModelOutput



@dataclass
class ABSOutput(ModelOutput):
    """`logits` (B,T,V) are log probabilities. `attention` (B,T,M) needs `output_attentions=True`."""

    loss: Tensor | None = None
    logits: Tensor | None = None
    attention: Tensor | None = None
    cross_attentions: tuple[Tensor] | None = None
    decoder_attentions: None = None
    decoder_hidden_states: None = None


class ABSForConditionalGeneration(CheckpointModel):
    config: ABSConfig
    config_class = ABSConfig

    def __init__(self, config: ABSConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        self.encoder = ABSEncoder(config)
        self.embeddings = nn.Embedding(config.vocab_size, config.embedding_size)  # E
        self.hidden = nn.Linear(config.context_size * config.embedding_size, size)  # U
        self.output = nn.Linear(size if config.encoder_kind == "none" else 2 * size, config.vocab_size)  # [V W]
        self.dropout = nn.Dropout(config.dropout)
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        for name, weight in module.named_parameters(recurse=False):
            if name == "bias":
                initialization.zeros_(weight)
            elif module is getattr(self.encoder, "embeddings", None) and not self.config.use_pointer:
                initialization.normal_(weight)  # F: smaller, and its attention stays flat for epochs
            else:
                initialization.normal_(weight, std=weight[0].numel() ** -0.5 if weight.shape[1] > 8 else 0.1)

    def get_input_embeddings(self) -> nn.Embedding:
        return self.embeddings

    def prepare_inputs_for_generation(self, input_ids: Tensor, **kwargs: Any) -> dict[str, Any]:
        """The last C words are all the state there is; the stock method would hand over only one."""
        kwargs["next_sequence_length"] = self.config.context_size
        return super().prepare_inputs_for_generation(input_ids, **kwargs)

    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        decoder_input_ids: Tensor | None = None,
        labels: Tensor | None = None,
        encoder_outputs: ABSEncoderOutput | None = None,
        output_attentions: bool | None = None,
        logits_to_keep: int = 0,
        num_items_in_batch: Tensor | int | None = None,
        **kwargs: Any,
    ) -> ABSOutput:
        if decoder_input_ids is None:
            decoder_input_ids = self.prepare_decoder_input_ids_from_labels(labels)
        source, size = (encoder_outputs or self.encoder(input_ids, attention_mask)).source, self.config.context_size
        padded = nn.functional.pad(decoder_input_ids, (size - 1, 0), value=self.config.decoder_start_token_id)
        contexts = padded.unfold(1, size, 1)[:, -logits_to_keep:]
        rows, by_sentence = contexts.shape[:2], contexts.reshape(len(source.ids), -1, size)
        fields: dict[str, Any] = {}
        if labels is not None:
            labels = labels.masked_fill(labels == self.config.pad_token_id, -100)
            loss = self._summed_loss(source, by_sentence, labels)
            fields["loss"] = loss / self.loss_divisor(labels, num_items_in_batch)
        if labels is None or not self.training:
            fields["logits"] = self.log_probs(source, by_sentence).view(*rows, -1)
        if output_attentions and (attention := self.encoder.read(source, by_sentence)[1]) is not None:
            fields.update(attention=attention.view(*rows, -1), cross_attentions=(attention.view(*rows, -1),))
        return ABSOutput(**fields)

    def _features(self, source: Sentences, contexts: Tensor) -> tuple[Tensor, Tensor | None]:
        """Return [h; enc] (B,T,2H), and the pointer's scores (B,T,M)."""
        hidden = self.hidden(self.dropout(self.embeddings(contexts)).flatten(2)).tanh()
        encoded, pointed = self.encoder.read(source, contexts)[0], None
        if self.encoder.pointer is not None:
            pointed = self.encoder.pointer(hidden, contexts, source.ids, source.pointer_keys)
            pointed = pointed.masked_fill(~source.mask[:, None], -torch.inf)
        return self.dropout(hidden if encoded is None else torch.cat([hidden, encoded], -1)), pointed

    def log_probs(self, source: Sentences, contexts: Tensor, words: Tensor | None = None) -> Tensor:
        """Return log p(y | y_c, x) for contexts (B,T,C): of the whole vocabulary, or of `words` (B,N) only."""
        features, pointed = self._features(source, contexts)
        index = None if words is None else words[:, None].expand(-1, contexts.shape[1], -1)
        if pointed is None:
            log_probs = self.output(features).log_softmax(-1)
            return log_probs if index is None else log_probs.gather(-1, index)
        joint = torch.cat([self.output(features), pointed], -1).softmax(-1)
        generated, copied = joint.split([self.config.vocab_size, pointed.shape[-1]], -1)
        if index is None or words is None:
            mixed = generated.scatter_add(-1, source.ids[:, None].expand_as(copied), copied)
        else:
            mixed = generated.gather(-1, index) + copied @ (source.ids[..., None] == words[:, None]).to(copied.dtype)
        return mixed.clamp(min=1e-30).log()

    def _summed_loss(self, source: Sentences, contexts: Tensor, labels: Tensor) -> Tensor:
        real, (features, pointed) = labels >= 0, self._features(source, contexts)
        logits, targets = self.output(features[real]), labels[real][:, None]
        if pointed is None:
            return -logits.log_softmax(-1).gather(1, targets).sum()
        joint = torch.cat([logits, pointed[real]], -1).log_softmax(-1)
        copied = joint[:, self.config.vocab_size :].masked_fill(
            (source.ids[:, None] != labels[..., None])[real], -torch.inf
        )
        return -torch.cat([joint.gather(1, targets), copied], 1).logsumexp(1).sum()

    def headlines(self, tokenizer: Any, sentences: Sequence[str], **options: Any) -> list[str]:
        """Write a headline for each sentence by the paper's search; a blank gives a blank. See `SearchOptions`."""
        found = write_headlines(self, tokenizer, sentences, SearchOptions(**options))
        return [best[0].text if best else "" for best in found]
