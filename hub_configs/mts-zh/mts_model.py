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


# ---- modeling_mts.text.sentences ----
"""Cutting text into sentences. A wrong cut could part a claim from its hedge, so doubtful places are left joined."""

import re
from collections.abc import Sequence

ABBREVIATIONS = frozenset(
    """mr mrs ms dr prof st sr jr gen col lt capt cpt maj sgt adm cmdr brig rev fr hon gov sen rep pres supt det mt ft
    no nos vol op v vs ca approx est inc ltd co corp bros dept univ ave rd fig pp ph etc jan feb mar apr jun jul aug sep
    sept oct nov dec calif fla atty""".split()
)
SENTENCE_STARTERS = frozenset("The He She It They In On At His Her Its Their This After However During But By".split())
BOUNDARY = re.compile(r"[。！？]+[”’」』）]*|[.!?]{1,3}[\"”’')\]]*(?=\s+[\"“‘'(\[]?(\w+))")
LONGEST_QUOTATION = 600  # characters; past this, an open quotation mark was never going to close


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Return where each sentence starts and ends. A quotation or a bracket stays in one piece."""
    spans, start = [], 0
    for found in BOUNDARY.finditer(text):
        if found[1] and not _ends_sentence(text[max(start, found.start() - 20) : found.start()], found[0], found[1]):
            continue
        if found.end() - start < LONGEST_QUOTATION and not is_balanced(text[start : found.end()]):
            continue
        spans.append((start, found.end()))
        start = found.end()
    spans.append((start, len(text)))
    pieces = [(begin, text[begin:end]) for begin, end in spans]
    return [(at + len(part) - len(part.lstrip()), at + len(part.rstrip())) for at, part in pieces if part.strip()]


def split_sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def join_sentences(sentences: Sequence[str]) -> str:
    return "".join(text + ("" if re.search("[。！？][”」』）]*$", text) else " ") for text in sentences).rstrip()


def is_balanced(text: str) -> bool:
    pairs = zip("([“（「『《", ")]”）」』》", strict=True)
    return text.count('"') % 2 == 0 and all(text.count(left) == text.count(right) for left, right in pairs)


def _ends_sentence(before: str, mark: str, following: str) -> bool:
    if following[0].islower():
        return False
    word = re.split(r"[^\w.]", before)[-1]
    if mark == "." and (word.lower() in ABBREVIATIONS or re.fullmatch(r"(?:[^\W\d]{1,2}\.)*[^\W\d]", word)):
        return following in SENTENCE_STARTERS and word.lower() not in ("v", "vs")
    return mark[0] == "." or following in SENTENCE_STARTERS or len(mark) > 1  # "Yahoo! Japan"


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


# ---- modeling_mts.grounding.cuts ----
"""From the places where a sentence may be cut to its shortened forms. The rule on qualifiers is enforced here."""

import re
from typing import NamedTuple


Span = tuple[int, int]
MOST_ENDS = 6


class Cuts(NamedTuple):
    """Where a sentence may start and end, and the asides that may go from between."""

    starts: list[int]
    asides: list[Span]
    ends: list[int]


def shortened_forms(sentence: str, cuts: Cuts) -> list[list[Span]]:
    """Return the spans that each form keeps. No form drops a negation or a hedge, or half of a quotation."""

    def can_go(start: int, end: int) -> bool:
        return not is_qualified(sentence[start:end]) and is_balanced(sentence[start:end])

    first = cuts.starts[0]  # past a connective, which pointed at a sentence that the summary may not hold
    starts = [start for start in cuts.starts if can_go(first, start)]
    ends = [*[end for end in cuts.ends if can_go(end, len(sentence))][:MOST_ENDS], len(sentence)]
    asides = [(a, b) for a, b in cuts.asides if can_go(a, b) and is_balanced(sentence[:a])]
    brackets = [(a, b) for a, b in asides if not re.match(", (?!however)", sentence[a:b])]
    choices = [asides] if brackets == asides else [asides, brackets]
    return [_without(start, end, dropped) for start in starts for end in ends for dropped in choices if start < end]


def _without(start: int, end: int, dropped: list[Span]) -> list[Span]:
    kept = []
    for a, b in dropped:
        if start <= a and b <= end:
            kept.append((start, a))
            start = b
    return [(a, b) for a, b in [*kept, (start, end)] if a < b]


# ---- modeling_mts.grounding.dating ----
"""Putting an event's date before a sentence that does not state it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise


SPELLED_DATE = re.compile(r"[OI]n (?:(?P<day>\d+) )?(?P<month>[A-Z][a-z]{2})[a-z]* (?P<year>\d+)")
MONTH_INITIALS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
OPENS_WITH_TIME = re.compile(
    r"(?:In|On|At|By|From|Since|During|Between|After|Before|As of|Around|Later|Earlier)\b"
    r"|(?:INFO|WARN\w*|ERROR|DEBUG|FATAL|CRITICAL)\b|[\d(\[]"
)
# Ordinary words that open logs and news, and that a vocabulary learned from Wikipedia may lack.
USUAL_OPENERS = frozenset(
    """error errors alert alerts deploy deployment latency database disk rollback restart traffic customers
    users engineers monitoring incident outage backup payments login requests officials protesters protests troops
    police prosecutors many both all some no one two three four five six seven eight nine ten""".split()
)
NEVER_NAMES = frozenset(
    "Several Dozens Hundreds Thousands Tens Millions Some More Most About Nearly Almost Former".split()
)


def in_figures(phrase: str) -> str:
    """The model reads "On 2 April 1987"; a summary says "On 1987-04-02", which can be checked against its event."""
    found = SPELLED_DATE.match(phrase)
    if not found or found["month"] not in MONTH_INITIALS:
        return phrase
    day = f"-{int(found['day']):02}" if found["day"] else ""
    return (
        f"{phrase[:3]}{int(found['year']):04}-{MONTH_INITIALS.index(found['month']) + 1:02}{day}{phrase[found.end() :]}"
    )


def dates_to_say(dated_events: Sequence[tuple[int, str]]) -> Iterator[str]:
    """Say as much of a date as tells it from the others: "In 1987" across years, and "At 09:12" within a day."""
    years = Counter(year for date in {date for _, date in dated_events} for year in YEAR.findall(date))
    for (last_event, last_date), (event, date) in pairwise([(-1, ""), *dated_events]):
        day, clock = [*re.split(r" at |(?<=日)(?=\d)", date, maxsplit=1), ""][:2]
        year = re.match(r"[OI]n (\d{4})-", day)
        if event == last_event:
            yield ""
        elif clock and last_date.startswith(day):
            yield clock if day.endswith("日") else f"At {clock}"
        elif year and not clock and years[year[1]] == 1 and len(years) > 1:
            yield f"In {year[1]}"
        else:
            yield date


def dated(date: str, body: str, language: str | None, is_common: Callable[[str], bool]) -> str:
    """`is_common` says if a capitalised first word is an ordinary word. Another language gets no English words."""
    if not date:
        return body
    if re.search(f"[{HAN}]", date) or (language == "zh" and not re.match("(?:In|On|At) ", date)):
        return f"{date}，{body}"
    if language is None:
        return re.sub("^(?:In|On|At) |(?<= )at ", "", date) + f": {body}"
    if OPENS_WITH_TIME.match(body) and not re.match("After|Before|During", body):
        return f"{date}: {body}"
    first, second = [*re.findall(r"(?!of )\b[^\s,]+", body[:80]), "", ""][:2]
    is_verb = is_finite(first.lower()) and second in BEFORE_NOUN - {"of"}  # "Moved to Leith", but not "Ahmed quit"
    is_noun = not second[:1].isupper() and (first.lower() in USUAL_OPENERS or is_common(first))
    is_ordinary = (
        (first.lower() in FUNCTION_WORDS and first not in ("I", "Will")) or is_verb or is_noun or first in NEVER_NAMES
    )
    return f"{date}, {body[0].lower() + body[1:] if is_ordinary and first.istitle() else body}"


# ---- modeling_mts.grounding.shorten_chinese ----
"""Safe ways to shorten a Chinese sentence: drop brackets, a leading connective, or whole clauses from the end."""

import re


CHINESE_CONNECTIVE = re.compile(
    r"(?:然而|但是|不[过過]|此外|另外|同[时時]|因此|所以|[于於]是|其中|[随隨之其此][后後]|[后後][来來])，|然[后後]，?|但是?|而(?=[在于於\d])"
)
CHINESE_BRACKET = re.compile(r"（[^（）]*）|\([^()]*\)")
# A clause like these only prepares for the next.
PREPARES = re.compile(
    r"(?:[后後时時前中间間下起来來初底末际際里裡上外内內年月日号號代的是说說道出为為示布佈]|左右|[开開]始|以降|\d|[决決]定|[发發][现現])$"
    r"|^(?:\d+年[\d月日]*)?[他她其]?(?:因|由[于於]|[虽雖]|[尽儘]管|即使|只[要有]|[为為]了?|[随隨][着著]|[当當](?!选|選)|作[为為]|[经經][过過]|通[过過]|[鉴鑑][于於]|按照|依照|[对對][于於]|不[仅僅但]|既|一方面)"
)
PREDICATE = re.compile(
    r"[任获獲得成立建生逝世入出演是为為有被改开開启啟通举舉行发發布推设設迁遷毕畢选選升调調担擔参參加签簽订訂完创創办辦退赢贏夺奪列拆停并併访訪授就至到了]"
)
# A verb in a title, or after a closing 的, is a noun.
NOUN_PHRASE = re.compile(r"《[^《》]*》|的[^的]{0,5}$")
SHORTEST_CHINESE_CLAUSE = 10


def chinese_cuts(sentence: str) -> Cuts:
    connective = CHINESE_CONNECTIVE.match(sentence)
    ends = []
    for clause in re.finditer(r"([^，；]+)[，；]", sentence):
        head = sentence[: clause.end(1)]
        whole = PREDICATE.search(NOUN_PHRASE.sub("", clause[1])) and not PREPARES.search(
            CHINESE_BRACKET.sub("", clause[1])
        )
        if len(head) >= SHORTEST_CHINESE_CLAUSE and is_balanced(head) and whole and not NEGATION.search(head):
            ends.append(clause.end(1))
    brackets = [found.span() for found in CHINESE_BRACKET.finditer(sentence) if is_balanced(sentence[: found.start()])]
    return Cuts([connective.end() if connective else 0], brackets, ends)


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


# ---- modeling_mts.grounding.shorten_english ----
"""Safe ways to shorten an English sentence: each deletes asides or clauses, and leaves the main clause whole."""

import re
from collections.abc import Iterator
from itertools import pairwise


CONNECTIVE = re.compile(
    r"(?:However|Meanwhile|Moreover|Furthermore|Additionally|In addition|Nevertheless|Nonetheless|Also|Thus"
    r"|Therefore|Consequently|As a result|Subsequently|Eventually|Finally|Later|Afterwards?|Instead"
    r"|For example|Indeed), |(?:But|And) "
)
BRACKET = re.compile(r" \([^()]*\)(?=[ ,.;]|$)|, however,(?= )")
AFTER_COMMA = frozenset(
    "which where who whom when while whilst before after because including with following so".split()
)
WITHOUT_COMMA = frozenset("after before when while because following during alongside despite".split())
PHRASES_WITHOUT_COMMA = (
    "due to",
    "in order to",
    "as part of",
    "along with",
    "as well as",
    "at the age of",
    "as a result of",
)
PHRASES_AFTER_COMMA = ("in which", "during which", "for which", "of which", "as well as", "such as")
NEEDS_MORE = (
    BEFORE_NOUN
    | PREPOSITIONS
    | AUXILIARIES
    | RELATIVES
    | frozenset(
        """and or but shortly soon just immediately only even long well right all both not being been be named modeled
    modelled sought looked look came come comes occurred happened especially particularly mainly""".split()
    )
)
TIME_NOUN = re.compile(
    r"(?:time|place|(?:second|minute|hour|day|night|week|month|year|decade)s?)$"
)  # "two days [after]"
NEEDS_PARTNER = re.compile(r"\b(?:between|both|either|so|such|too|whereas)\b")
# With these, "when" or "after" may state a condition.
YET_TO_HAPPEN = re.compile(
    r"\b(?:will|would|can|may|must|(?:agree|promise|plan|vow|offer|pledge|threaten|is|are)\w* to)\b"
)
ADVERBS = frozenset("then later also subsequently eventually thus thereby finally soon again".split())
OPENS_A_CLAUSE = RELATIVES | (SUBORDINATORS - PREPOSITIONS) | (PRONOUNS - {"it"})
SHORTEST_CLAUSE = 6


def english_cuts(sentence: str) -> Cuts:
    connective = CONNECTIVE.match(sentence)
    start = connective.end() if connective else 0
    asides = [found.span() for found in BRACKET.finditer(sentence)]
    clause = main_clause(" " * start + sentence[start : start + 1].upper() + sentence[start + 1 :])
    if clause is None:
        return Cuts([start], asides, [])
    starts = [start] + ([clause.tokens[clause.subject].start] if _opener_can_go(clause, sentence) else [])
    return Cuts(
        starts, sorted(asides + _aside_before_verb(clause) + _link_at_verb(clause)), list(_ends(clause, sentence))
    )


def _opener_can_go(clause: Clause, sentence: str) -> bool:
    """ "After leaving school, he joined the navy" can lose its opener; a date, a place or an antecedent cannot."""
    words = [token.text for token in clause.tokens]
    if clause.subject < 3 or words[clause.subject - 1] != "," or NEGATION.search(sentence):
        return False
    first, rest = words[0].lower(), words[clause.subject :]
    if RANKING.search(" ".join(rest)) or {"it", "them", "there", "its", "him", "this", "so"} & set(rest):
        return False
    shares_subject = is_participle(first) or first == "born" or is_participle(words[1])
    if first in ("after", "following", "despite", "upon", "while", "having", "born") or is_participle(first):
        return first not in ("starting", "beginning", "assuming", "depending", "excluding", "barring") and (
            shares_subject or first == "following" or rest[0] not in PRONOUNS | {"his", "her", "their"}
        )
    return False


def _aside_before_verb(clause: Clause) -> list[Span]:
    commas = [token for token in clause.tokens[clause.subject : clause.verb] if token.text == ","]
    if len(commas) != 2 or not re.match(
        r"(?:who|which|an?|the|[a-z]+ed)$", clause.tokens[clause.tokens.index(commas[0]) + 1].text
    ):
        return []
    return [(commas[0].start, commas[1].end)]


def _link_at_verb(clause: Clause) -> list[Span]:
    """The "also" of "She also wrote" or "She was also elected" points at a sentence that the summary may not hold."""
    tokens, verb = clause.tokens, clause.verb
    places = [verb - 1, *([verb + 1] if tokens[verb].text in AUXILIARIES else [])]
    return [
        (tokens[i - 1].end, tokens[i].end)
        for i in places
        if clause.subject < i < len(tokens) - 1 and tokens[i].text == "also" and tokens[i - 1].text not in (",", "but")
    ]


def _ends(clause: Clause, sentence: str) -> Iterator[int]:
    """Yield the places where the sentence could stop."""
    tokens, words = clause.tokens, [token.text for token in clause.tokens]
    if not clause.sure and any(word in AUXILIARIES for word in words[clause.verb :]):
        return
    for i in range(max(clause.verb + 2, clause.subject + SHORTEST_CLAUSE - 1), len(words) - 2):
        head, last = sentence[: tokens[i].start].rstrip(), words[i - 1]
        if _leaves_clause_open(words[clause.verb + 1 : i]):
            continue
        if words[i] == ";":
            if ":" not in words[:i] and main_clause(sentence[tokens[i + 1].start :]):
                yield len(head)
            return
        if NEGATION.search(head) or last in NEEDS_MORE or not (last[-1].isalnum() or last[-1] in ')"”'):
            continue
        if YET_TO_HAPPEN.search(head) and {"when", "after", "before", "while", "following"} & set(words[i : i + 2]):
            return
        if words[i] == ",":
            if _clause_after_comma(words[i + 1 :], last):
                yield len(head)
                if is_finite(words[i + 1]):
                    return  # a later cut would leave a list of verbs without its "and"
        elif not is_finite(last) and not NEEDS_PARTNER.search(head) and _clause_follows(words[i:], last, head):
            yield len(head)


def _leaves_clause_open(words: list[str]) -> bool:
    """Has a further clause begun, and not yet reached its verb? As in "said that the ship[, which ...]"."""
    is_open = False
    for before, word in zip(["", *words], words, strict=False):
        joins = before in (",", "and", "but") and word in ("and", "but", "the", "in", "on", "after") and "," in words
        if joins or word in OPENS_A_CLAUSE:
            is_open = True
        elif is_finite(word) and before not in BEFORE_NOUN:
            is_open = False
    return is_open


def _clause_after_comma(rest: list[str], last: str) -> bool:
    word = rest[1] if rest[0] in ADVERBS else rest[0]
    if word == "and":
        return _new_predicate(rest[1:]) or " ".join(rest[:3]).startswith(("and in 1", "and in 2"))
    resumes = any(a == "," and (b in AUXILIARIES or b in ("that", "to")) for a, b in pairwise(rest))
    renames = word in ("a", "an") and not last.islower() and "," not in rest
    is_verb = (is_participle(word) or is_finite(word)) and rest[1] not in (",", "and", ".") and word not in AUXILIARIES
    return not resumes and (
        word in AFTER_COMMA or renames or is_verb or " ".join(rest[:3]).startswith(PHRASES_AFTER_COMMA)
    )


def _clause_follows(rest: list[str], last: str, head: str) -> bool:
    if rest[0] == "and":
        return _new_predicate(rest[1:]) and not is_participle(last)
    if (
        RANKING.search(head)
        or TIME_NOUN.match(last)
        or last.endswith("ly")
        or re.search(r"\b(?:that|who|which)\b", head)
    ):
        return False
    if rest[0] in ("where", "which") and not last.islower():
        return True
    after_year = re.search(r"\b(?:in|on) [\w ,]{0,16}\d{4}$", head) and rest[0] in (
        "at",
        "in",
        "with",
        "under",
        "against",
    )
    return bool(after_year) or rest[0] in WITHOUT_COMMA or " ".join(rest[:4]).startswith(PHRASES_WITHOUT_COMMA)


def _new_predicate(rest: list[str]) -> bool:
    rest = rest[rest[0] in ADVERBS :]
    if len(rest) < 3:
        return False
    has_object = not rest[1].islower() or rest[1] in NEEDS_MORE or rest[0] in AUXILIARIES  # not "and related works"
    return rest[0] in PRONOUNS or (is_finite(rest[0]) and has_object)


# ---- modeling_mts.grounding.subjects ----
"""Whom each sentence is about, so that a summary never leaves "he" pointing at the wrong person."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple


TITLE_TOPIC = "<title>"
PERSONAL = {"he": "he", "his": "he", "him": "he", "she": "she", "her": "she", "他": "he", "她": "she"}
IMPERSONAL = frozenset("it its they their this these that those both such 它 这 這 此 他们 他們".split())
RELATIVE = r"(?:father|mother|brother|sister|son|daughter|wife|husband|uncle|aunt|cousin|friend|successor|grand\w+)"
# After one of these, "he" may be the person just brought in.
BRINGS_IN = re.compile(
    rf"\b(?:hire[ds]|appoint(?:ed|s)|me(?:t|ets)|recruit(?:ed|s)|(?:succeeded|replaced) by|{RELATIVE},?) [A-Z]"
    rf"|^(?:His|Her) {RELATIVE}"
    r"|[父母兄弟姐妹妻]|[儿兒]子|女[儿兒]|丈夫"
)
CHINESE_SUBJECT = re.compile(r"(?:[于於在]?[\d年月日至到间間初底]+，?)?(他[们們]|[他她它这這]|此(?![后後外时時前]))?")
POINTS_BACK = re.compile(
    r"(?:There|Here),? (?:s?he|they)\b|(?:Another|The (?:other|latter|former(?= (?:was|is))|same))\b"
    r"|(?:[A-Za-z]+ ){1,3}(?:these|this|those(?! (?:who|of|in|with)\b))\b"
)
NAME = re.compile(r"[A-Z][\w'’.-]*(?: (?:(?:de|van|von|der|al|bin) )?[A-Z][\w'’.-]*)*")


class Subject(NamedTuple):
    """`topic` is equal for sentences about the same thing. A `dependent` sentence must follow one on its topic.

    `span` holds words that the title may replace.
    """

    topic: str
    dependent: bool = False
    span: Span | None = None


class Subjects:
    def __init__(self, title: str, sentences: Sequence[str]) -> None:
        self.name = re.sub(r"\s*[(（][^()（）]*[)）]$", "", title)
        self.parts = self.name.split(",")[0].split()
        words = [word for sentence in sentences for word in re.findall(r"[A-Za-z]+|(?<!其)[他她](?![们們])", sentence)]
        counts = Counter(PERSONAL.get(word.lower(), word) for word in words)
        self.pronoun = max(("he", "she"), key=counts.__getitem__)
        like_a_name = re.fullmatch(rf"[{HAN}]{{2,4}}|[{HAN}]+(?:·[{HAN}]+)+", self.name) or (
            1 < len(self.parts) < 6 and self.parts[0] != "The" and NAME.fullmatch(self.name.split(",")[0])
        )
        others = counts["It"] + counts["They"] + counts["its"] + counts["their"]
        share = 8 if re.match(f"[{HAN}]", self.name) else 3
        mentions = counts[self.pronoun] + (counts[self.parts[-1]] - counts[self.parts[0]] if like_a_name else 0)
        self.is_person = (
            bool(like_a_name) and counts[self.pronoun] >= max(2, 1.5 * others) and mentions >= len(sentences) / share
        )

    def of(self, sentences: Sequence[str], events: Sequence[int]) -> list[Subject]:
        found: list[Subject] = []
        person = TITLE_TOPIC if self.is_person else ""
        for i, sentence in enumerate(sentences):
            start, phrase = _subject_phrase(sentence)
            word = re.split(r"\W", phrase)[0]
            if self.is_person and i and events[i] != events[i - 1] and not BRINGS_IN.search(sentences[i - 1]):
                person = person if " " in person else TITLE_TOPIC  # a lone name is as often a club or a place
            if word.lower() in PERSONAL:
                is_title = person == TITLE_TOPIC and PERSONAL[word.lower()] == self.pronoun
                span = (start, start + len(word)) if is_title and word.lower() in ("he", "she", "他", "她") else None
                topic = TITLE_TOPIC if is_title else person if person != TITLE_TOPIC else f"#{i - 1}"
                found.append(Subject(topic, not is_title and bool(topic), span))
            elif word.lower() in IMPERSONAL:
                topic = found[-1].topic if found else ""
                points_back = word.lower() not in ("it", "its", "they", "their", "它")
                found.append(Subject(f"#{i - 1}" if points_back else topic, bool(found) and bool(points_back or topic)))
            else:
                found.append(self._named(start, phrase, i))
                if (name := NAME.match(phrase)) and word.lower() not in ("the", "a", "an"):
                    person = TITLE_TOPIC if found[-1].topic == TITLE_TOPIC and self.is_person else name[0]
            if i and (POINTS_BACK.match(sentence) or self._points_at_someone_else(sentence)):
                found[-1] = found[-1]._replace(topic=f"#{i - 1}", dependent=True)
            if BRINGS_IN.search(sentence):
                person = f"#{i}"
        return found

    def _points_at_someone_else(self, sentence: str) -> bool:
        """As "him" does in "She shared the prize with him"."""
        other = re.search(r"\bhim\b" if self.pronoun == "she" else r"\bher\b", sentence)
        return self.is_person and other is not None and not BRINGS_IN.search(sentence)

    def _named(self, start: int, phrase: str, i: int) -> Subject:
        if self.name and phrase.removeprefix("the ").removeprefix("The ").startswith(self.name):
            return Subject(TITLE_TOPIC)
        name = NAME.match(phrase)
        if self.is_person and name and re.sub("['’]s$", "", name[0]) == self.parts[-1]:
            return Subject(TITLE_TOPIC, span=(start, start + len(self.parts[-1])))
        if name and not phrase.lower().startswith(("the ", "a ", "an ")):
            return Subject(name[0])
        return Subject(" ".join(phrase.lower().split()[:3]) or f"#{i}")


def _subject_phrase(sentence: str) -> tuple[int, str]:
    if re.match(rf"[\d{HAN}]*[{HAN}]", sentence):
        found = CHINESE_SUBJECT.match(sentence)
        return (found.start(1), found[1]) if found and found[1] else (0, "")
    if clause := main_clause(sentence):
        start = clause.tokens[clause.subject].start
        return start, sentence[start : clause.tokens[clause.verb].start]
    pronoun = re.search(r"(?:^|, |\d )((?i:he|she|it|they|this|these|his|her))\b", sentence[:80])
    return (pronoun.start(1), pronoun[1]) if pronoun else (0, "")


# ---- modeling_mts.grounding.candidates ----
"""The sentences that a summary may use: each sentence of each event, whole or safely shortened."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple


HOLE = re.compile(
    r"[,:，：、]$|\w [,.](?: |$)|\(\)|\"\"|\b(?:the|an?|by) (?:in|of|at|on|was) |“”|《》|，[，。]|</?\w+>|[‚�]"
)
# Dated entries are often in the present, and any verb may stand there: "The ferry [capsizes] off Sund".
NEWS_VERB = re.compile(r"\w [a-z]{2,}[^\Wsu]s \w")
ANNOUNCES = re.compile(r"(?:the following|as follows|如下)\W*$")
LONGEST_SHORTENED = 1000  # characters; anything longer is no sentence that the rules understand


class Word(NamedTuple):
    """`chances`: that the summary holds it, holds it after the word before, and after the two before."""

    text: str
    start: int
    chances: list[float]


@dataclass(eq=False)
class SourceSentence:
    number: int  # in the timeline
    event: int
    offset: int  # in its event's text
    opens_event: bool
    text: str
    date: str  # such as "On 1987-04-02", if its text does not state it
    words: list[Word]
    subject: Subject
    is_chinese: bool

    @cached_property
    def is_damaged(self) -> bool:
        """Is it a fragment, or does it have a hole where markup was?"""
        if not is_balanced(self.text) or HOLE.search(self.text):
            return True
        has_verb = any(is_finite(word.text) for word in self.words) or (self.date and NEWS_VERB.search(self.text))
        return not self.is_chinese and (not has_verb or (not self.date and not re.match(r'[^\Wa-z]|"', self.text)))


@dataclass(eq=False)
class Candidate:
    source: SourceSentence
    spans: list[Span]

    @cached_property
    def text(self) -> str:
        return "".join(self.source.text[start:end] for start, end in self.spans)

    @cached_property
    def words(self) -> list[Word]:
        return [word for start, end in self.spans for word in self.source.words if start <= word.start < end]

    @cached_property
    def content(self) -> set[str]:
        return {word.text for word in self.words} - FUNCTION_WORDS

    @cached_property
    def runs(self) -> list[tuple[str, ...]]:
        """Runs of words long enough that saying one twice is a repeat."""
        said, size = [word.text for word in self.words], 10 if self.source.is_chinese else 6
        return [tuple(said[i : i + size]) for i in range(len(said) - size + 1)]

    @cached_property
    def year(self) -> str | None:
        return None if self.source.date else min(YEAR.findall(self.text), default=None)

    @cached_property
    def lost_its_year(self) -> bool:
        return not (self.source.date or self.year) and YEAR.search(self.source.text) is not None


def source_sentences(
    encoded: Any, chances: list[list[float]], language: str | None
) -> tuple[list[SourceSentence], Subjects]:
    """Cut an `EncodedTimeline` into sentences, and give each word the chances of its tokens."""
    places = [(i, *span) for i, event in enumerate(encoded.events) for span in _claim_spans(event.text)]
    texts = [encoded.events[i].text[start:end] for i, start, end in places]
    subjects = Subjects(encoded.title, texts)
    token_ends = [[end for _, end in event.offsets] for event in encoded.events]
    sentences: list[SourceSentence] = []
    for (i, start, _), text, subject in zip(places, texts, subjects.of(texts, [p[0] for p in places]), strict=True):
        event = encoded.events[i]
        words = [
            Word(
                word[0].lower(), word.start(), chances[event.start + bisect_right(token_ends[i], start + word.start())]
            )
            for word in WORD.finditer(text)
        ]
        opens, date = not sentences or sentences[-1].event != i, in_figures(event.date)
        han = len(re.findall(f"[{HAN}]", text))
        is_chinese = han > 0 if language == "zh" else han * 3 > len(words) * 2  # Latin names may outnumber the rest
        sentences.append(SourceSentence(len(sentences), i, start, opens, text, date, words, subject, is_chinese))
    return sentences, subjects


def _claim_spans(text: str) -> list[Span]:
    """Sentences, except that one stays joined to the next if that takes it back, or is what it announces."""
    spans: list[Span] = []
    for start, end in sentence_spans(text):
        if spans and (REVERSAL.search(text, start, end) or ANNOUNCES.search(text, spans[-1][0], spans[-1][1])):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def whole_form(sentence: SourceSentence) -> Candidate:
    return Candidate(sentence, [(0, len(sentence.text))])


def forms_of(sentence: SourceSentence, shorten: bool) -> Iterator[Candidate]:
    if shorten and len(sentence.text) <= LONGEST_SHORTENED:
        cuts = (chinese_cuts if sentence.is_chinese else english_cuts)(sentence.text)
        yield from (
            Candidate(sentence, spans) for spans in shortened_forms(sentence.text, cuts) or [[(0, len(sentence.text))]]
        )
    else:
        yield whole_form(sentence)


# ---- modeling_mts.grounding.context ----
"""What must stand before a sentence for it to mean in the summary what it meant in the timeline."""

import re
from collections.abc import Sequence


PERIOD = r"(?:year|season|month|week|day|night|morning|afternoon|evening|summer|winter|spring|autumn|fall|time)"
RELATIVE_TIME = re.compile(
    rf"(?i:\b(?:the (?:next|following|previous|same)|that(?: same)?) {PERIOD}\b(?! (?:as|of|that)\b)"
    r"|\b(?:around|at|by|during) this time\b|\bend of the season\b"
    r"|\b(?:minute|hour|day|week|month|year|decade)s? (?:later|earlier)\b(?! than))"
    r"|[同次翌隔当當该該][年月日天]|第二[年天]|(?<!\d{3})[\d一二两兩三四五六七八九十数數几幾半][个個]?(?:年|月|天|周|週)[之以]?[后後]"
)
MONTH_NAME = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
NAMES_A_MONTH = re.compile(rf"\b(?:[Ii]n|[Oo]n|[Bb]y|early|late|\d) {MONTH_NAME}\b|\d月")
YEAR_REACH = 16  # characters; "two years later, in 1995" dates itself


def can_stand(before: Sequence[Candidate], form: Candidate) -> bool:
    """Can `form` come after the sentences `before`?"""
    previous = before[-1] if before else None
    needs = (_has_antecedent, _has_time, _has_year)
    return all(is_met(previous, form) for is_met in needs) and _has_lead(before, form)


def _has_antecedent(previous: Candidate | None, form: Candidate) -> bool:
    subject = form.source.subject
    if not subject.dependent:
        return True
    return previous is not None and (
        _are_neighbours(previous, form)
        or subject.topic in (previous.source.subject.topic, f"#{previous.source.number}")
    )


def _has_time(previous: Candidate | None, form: Candidate) -> bool:
    """ "The next year" counts from the sentence before it, which must be there with its last year."""
    source, relative = form.source, RELATIVE_TIME.search(form.text)
    if not relative or not source.number or YEAR.search(form.text, 0, relative.end() + YEAR_REACH):
        return True
    if source.date and source.opens_event:
        return True
    return (
        previous is not None
        and _are_neighbours(previous, form)
        and YEAR.findall(previous.text)[-1:] == YEAR.findall(previous.source.text)[-1:]
    )


def _has_year(previous: Candidate | None, form: Candidate) -> bool:
    """A bare "in October" would take the year of whatever stands before it."""
    if previous is None or form.source.date or form.year or not NAMES_A_MONTH.search(form.text):
        return True
    return previous.source.event == form.source.event or _are_neighbours(previous, form)


def _has_lead(before: Sequence[Candidate], form: Candidate) -> bool:
    """An entry's date belongs to its first sentence. A later one may be background, unless it is told as news."""
    source = form.source
    if not source.date or source.opens_event:
        return True
    if any(other.source.event == source.event for other in before):
        return True
    clause = main_clause(form.text)
    return clause is not None and clause.tokens[clause.verb].text in PRESENT and not YEAR.search(form.text)


def _are_neighbours(previous: Candidate, form: Candidate) -> bool:
    return previous.source.number == form.source.number - 1


# ---- modeling_mts.grounding.incidents ----
"""What a summary of an incident must say: what broke, why, and what fixed it. Wikipedia cannot teach a model that."""

import re
from collections.abc import Sequence


# For each role, cues from the surest to the weakest.
BROKE = [
    r"\b(?:outage|(?:is|was|went|goes|are|were) down|unavailable|unreachable|unresponsive|offline|crash"
    r"|fail(?:ed|s|ing|ure)|(?:error|latency|timeout|5\d\d|5xx)\w*\b.*\b(?:r[io]se|spik|jump|climb|increas|surg|exceed)"
    r"|tim(?:ed|ing|e) out|return\w* (?:HTTP )?5\d\d|stopped|stall|degrad|could not|cannot|can't|unable"
    r"|(?-i:ERROR|FATAL|CRITICAL)|refused|lost|leak|breach|corrupt|tripped|broke)"
    r"|故障|中[断斷]|宕机|崩[溃潰]|不可用|[无無]法|失[败敗]|超[时時]|(?:[错錯][误誤]率|延[迟遲]).*[升涨漲增]",
    r"\b(?:error|fatal|critical|alert|alarm|elevated|slow|drop)|告警|[报報]警|[异異]常",
]
CAUSE = [
    r"\b(?:cause[ds]?\b|traced|culprit|attributed|turned out|stemmed|triggered by)|原因|根因|定位",
    r"\b(?:due to|because|identified|found|discovered|determined|diagnos|noticed|reali[sz]ed)"
    r"|[导導]致|由[于於]|[发發][现現]",
    r"\b(?:misconfigur|expired|exhaust|deadlock|out of (?:memory|disk)|bug\b)",
]
REMEDY = [
    r"\b(?:roll(?:ed|ing|s)? ?back|revert|hotfix|fix(?:ed)?\b|patch|renew|rotated|replaced|repair"
    r"|fail(?:ed)? ?over|mitigat)|回[滚滾退]|修[复復]|更[换換]|切[换換]",
    r"\b(?:restart|reboot|redeploy|restored|scaled|disabled|switched|rerouted|cleared|freed|increased|raised"
    r"|promoted|killed|deleted|removed|re-?enabl|blocked|flushed|resized|upgraded)|重[启啟]|[扩擴]容",
    r"\b(?:resolved|recover|back to normal)|恢[复復]",
]
RECOVERED = re.compile(r"(?i)\b(?:resolved|recover|back to normal|returned to|all clear)|恢[复復]")
CLOCK_TIME = re.compile(r"\d:\d\d")


def incident_roles(sentences: Sequence[SourceSentence]) -> list[tuple[SourceSentence, re.Pattern[str]]]:
    """Return the sentence for each role, with the cue that must stay in it; nothing if this is no incident."""
    months = {tuple(re.findall(r"\d+", one.date)[:2]) for one in sentences}
    within_weeks = len(months) <= 2 and all(len(month) == 2 for month in months)
    broke = _first_with_cue(sentences, BROKE) if is_timed(sentences) or within_weeks else None
    if broke is None:
        return []
    later = [one for one in sentences[broke[0].number + 1 :] if not NEGATION.search(one.text)]
    cause = (
        _first_with_cue(later[::-1], CAUSE[:1])
        or _first_with_cue(later, CAUSE)
        or _first_with_cue(sentences, CAUSE[:1])
    )
    after_cause = [one for one in later if cause and one.number > cause[0].number]
    before_recovery = next(
        (after_cause[: i + 1] for i, one in enumerate(after_cause) if RECOVERED.search(one.text)), after_cause
    )
    remedy = _first_with_cue(before_recovery, REMEDY[:2]) or _first_with_cue(later, REMEDY)
    if remedy is None and after_cause:  # what was done next
        remedy = after_cause[0], re.compile("")
    recovery = _first_with_cue([one for one in later if remedy and one.number > remedy[0].number], [RECOVERED.pattern])
    return [role for role in (broke, cause, remedy, recovery) if role] if cause or remedy else []


def is_timed(sentences: Sequence[SourceSentence]) -> bool:
    return sum(bool(CLOCK_TIME.search(one.date + one.text[:25])) for one in sentences) * 2 > len(sentences)


def _first_with_cue(
    sentences: Sequence[SourceSentence], cues: list[str]
) -> tuple[SourceSentence, re.Pattern[str]] | None:
    patterns = [re.compile(cue, re.IGNORECASE) for cue in cues]
    return next(((one, cue) for cue in patterns for one in sentences if cue.search(one.text)), None)


# ---- modeling_mts.grounding.merit ----
"""What a candidate is worth: the words that it is expected to share with a good summary, for each word spent."""

from collections import Counter


Said = Counter[str | tuple[str, ...]]  # the words, pairs and runs that the summary holds so far

# Set on the English validation timelines.
PAIR_WEIGHT, TRIPLE_WEIGHT = 1.0, 3.0
SHORTENED_SHARE, SHORTENED_BONUS = 0.88, 1.28
ON_TITLE_BONUS = 1.15
DAMAGED_PENALTY, LOST_YEAR_PENALTY = 0.7, 0.85
LONG_SENTENCE = 35  # words; past this, a sentence is hard to read


def merit_of(form: Candidate, said: Said) -> float:
    source, size = form.source, max(len(form.words), 1)
    merit = _expected_matches(form, said) / (size + 1)
    merit *= min(1, LONG_SENTENCE * (1 + source.is_chinese) / size) ** 0.5
    merit *= SHORTENED_BONUS if size < SHORTENED_SHARE * len(source.words) else 1
    merit *= ON_TITLE_BONUS if source.subject.topic == TITLE_TOPIC else 1
    merit *= LOST_YEAR_PENALTY if form.lost_its_year else 1
    return merit * (DAMAGED_PENALTY if source.is_damaged else 1)


def _expected_matches(form: Candidate, said: Said) -> float:
    """Of words, pairs and triples. A word's second use counts less, and a pair's not at all."""
    total, before = 0.0, ""
    uses: dict[str, int] = {}
    for text, _, (alone, paired, tripled) in form.words:
        uses[text] = times = uses.get(text, said.get(text, 0)) + 1
        total += alone**times
        if before and (before, text) not in said:
            total += PAIR_WEIGHT * paired + TRIPLE_WEIGHT * tripled
        before = text
    return total


# ---- modeling_mts.grounding.choice ----
"""Choosing the sentences: greedily, by their merit, while the promises hold and the length allows."""

import heapq
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise


SHORTLIST = 20
MOST_SENTENCES = 6
# In a story that someone wrote as a timeline, the first and last events and each event's first sentence matter more.
OPENING_BONUS, ENDING_BONUS, FOLLOW_UP_PENALTY = 2.5, 1.5, 0.6
# A third of the timeline may go unmentioned only if a model, fine-tuned to ignore it, rates it this far down.
IGNORED_GAP = 0.5


class Chooser:
    """Args:
    expected: the model's idea of the length, in words.
    sentences, words: the user's limits, which replace it.
    """

    def __init__(
        self, source: Sequence[SourceSentence], shorten: bool, expected: float, sentences: int | None, words: int | None
    ) -> None:
        self.source, self.shorten = [one for one in source if one.words] or list(source), shorten
        self.most_sentences = sentences or (len(source) if words else MOST_SENTENCES)
        self.most_words = words
        self.wanted_words = None if sentences or words else expected
        self.chosen: list[Candidate] = []
        self.said: Said = Counter()
        self.forms: dict[int, list[Candidate]] = {}
        self.is_story = sum(bool(one.date) for one in source) * 2 > len(source)
        self.roles = incident_roles(self.source)
        self.is_log = bool(self.roles) and is_timed(self.source)  # which opens and ends with routine
        self.landmarks = {} if self.is_log else {source[-1].event: ENDING_BONUS, source[0].event: OPENING_BONUS}
        self.first_merit = {one.number: self._merit(whole_form(one)) for one in self.source}

    def choose(self) -> list[Candidate]:
        for sentence, cue in self.roles:
            self._take((form for form in self._forms(sentence) if cue.search(form.text)), needs_context=not self.is_log)
        if self.is_story and not self.is_log:
            self._cover_start_middle_and_end()
        while self._take_best_of(self.source, optional=True):
            pass
        if not self.chosen:  # nothing fits, and cutting further would not be safe
            forms = [form for one in self.source for form in self._forms(one)]
            self.chosen = [min(forms, key=lambda form: (not can_stand([], form), word_count(form)))]
        return self.chosen

    def _cover_start_middle_and_end(self) -> None:
        events = self.source[-1].event + 1
        thirds = [[one for one in self.source if one.event * 3 // events == third] for third in (0, 2, 1)]
        peaks = [max(map(_peak, third), default=0.0) for third in thirds]
        wanted = [third for third, peak in zip(thirds, peaks, strict=True) if third and peak > max(peaks) - IGNORED_GAP]
        missing = [third for third in wanted if not any(form.source in third for form in self.chosen)]
        for i, third in enumerate(missing):
            if not self._take_best_of(third, share=1 / (len(missing) - i)):
                self._take_best_of(third)
        if self.wanted_words and len(wanted) == 3:  # a long story earns a sentence or two more
            self.wanted_words = max(self.wanted_words, self._length() * min(1.6, (events / 10) ** 0.3))

    def _take_best_of(self, sentences: Sequence[SourceSentence], optional: bool = False, share: float = 1.0) -> bool:
        """Shorten only the most promising sentences, and look further only if none of them fits."""
        taken = {form.source.number for form in self.chosen}
        free = [one for one in sentences if one.number not in taken]
        for size in (SHORTLIST, len(free)):
            best = heapq.nlargest(size, free, key=lambda one: self.first_merit[one.number])
            if self._take((form for one in best for form in self._forms(one)), optional, share):
                return True
            if optional and self.wanted_words and len(self.chosen) > 1:
                break
        return False

    def _take(
        self, forms: Iterable[Candidate], optional: bool = False, share: float = 1.0, needs_context: bool = True
    ) -> bool:
        if len(self.chosen) >= self.most_sentences:
            return False
        room = (self.most_words - sum(map(word_count, self.chosen))) * share if self.most_words else None
        ranked = sorted(
            (form for form in forms if room is None or word_count(form) <= room), key=self._merit, reverse=True
        )
        best = next((form for form in ranked if self._fits(form, needs_context)), None)
        if best is None:
            return False
        enough = self.wanted_words and self._length() + len(best.words) / 2 > self.wanted_words
        if optional and enough and len(self.chosen) > (len(self.source) > 2):
            return False
        self.chosen.insert(self._place(best), best)
        texts = [word.text for word in best.words]
        self.said.update([*texts, *pairwise(texts), *best.runs])
        return True

    def _forms(self, sentence: SourceSentence) -> list[Candidate]:
        if sentence.number not in self.forms:
            self.forms[sentence.number] = list(forms_of(sentence, self.shorten))
        return self.forms[sentence.number]

    def _length(self) -> int:
        return sum(len(form.words) for form in self.chosen)

    def _place(self, form: Candidate) -> int:
        return bisect(self.chosen, form.source.number, key=lambda other: other.source.number)

    def _merit(self, form: Candidate) -> float:
        source, merit = form.source, merit_of(form, self.said)
        if not self.is_story:
            return merit
        return merit * (self.landmarks.get(source.event, 1) if source.opens_event else FOLLOW_UP_PENALTY)

    def _fits(self, form: Candidate, needs_context: bool) -> bool:
        """No repeat, no step back in time, and no sentence parted from one that it leans on."""
        at = self._place(form)
        before, after = self.chosen[:at], self.chosen[at:]
        if any(run in self.said for run in form.runs) or any(_same_news(form, other) for other in self.chosen):
            return False
        if len(set(form.runs)) < len(form.runs):
            return False
        years = [one.year for one in (*before, form, *after) if one.year]
        if years != sorted(years):
            return False
        if not needs_context:
            return True
        # A log's sentences were taken without their context, so the next one may lack it already.
        parts_next = after and can_stand(before, after[0]) and not can_stand([*before, form], after[0])
        return can_stand(before, form) and not parts_next


def _same_news(one: Candidate, other: Candidate) -> bool:
    shared = len(one.content & other.content)
    return one.source is other.source or shared >= 0.8 * max(len(one.content), len(other.content))


def _peak(sentence: SourceSentence) -> float:
    return sum(word.chances[2] for word in sentence.words) / max(len(sentence.words), 1)


def word_count(form: Candidate) -> int:
    """As the user counts: by spaces, or by characters in Chinese; with the date that will stand before it."""
    if form.source.is_chinese:
        return len(form.text) + len(form.source.date) + 2
    return len(form.text.split()) + len(form.source.date.split())


# ---- modeling_mts.grounding.salience ----
"""The model's part: how likely each source word is to stand in the summary, and how long that should be."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor


class Salience(NamedTuple):
    """For each source token, the chances that the 1, 2 and 3 tokens ending there are kept; and a length in tokens."""

    chances: list[list[float]]
    length: float


@torch.no_grad()
def judge_salience(model: Any, rows: Sequence[list[int]]) -> list[Salience]:
    """Ask the selector. A checkpoint without one writes a free draft, and what that repeats counts as salient."""
    tensors = [torch.tensor(row, device=model.device) for row in rows]
    ids = torch.nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=model.config.pad_token_id)
    encoded = model.encoder(ids)
    if model.selector is None:
        chances, lengths = _from_draft(model, ids, encoded)
    else:
        logits, log_lengths = model.selector(encoded.source)
        chances, lengths = logits.float().sigmoid(), log_lengths.float().exp()
    parts = chances.split([len(row) for row in rows])
    return [Salience(part.tolist(), length) for part, length in zip(parts, lengths.tolist(), strict=True)]


def _from_draft(model: Any, ids: Tensor, encoded: Any) -> tuple[Tensor, Tensor]:
    options = {"num_beams": 1, "do_sample": False, "num_return_sequences": 1, "return_dict_in_generate": False}
    draft = model.generate(ids, encoder_outputs=encoded, **options)[:, 1:]
    draft = draft.masked_fill(draft == model.config.pad_token_id, -100)
    return 0.05 + 0.9 * encoded.source.ngrams_in(draft, model.config.vocab_size), (draft >= 0).sum(1)


# ---- modeling_mts.grounding.wording ----
"""From chosen candidates to finished sentences. The only words added are the event's date and the title."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple


SUBJECT_LEFT_OPEN = re.compile(r"(?:^|, |\d )(?:[Ii]t|[Tt]hey|[Hh]e|[Ss]he|[Hh]is|[Hh]er|[Tt]he [a-z]+)\b")


class Sentence(NamedTuple):
    """`body` is `text` without the date put before it. `spans` are the characters of the event that it quotes."""

    text: str
    events: list[int]
    body: str
    spans: list[Span]


def write_sentences(
    chosen: Sequence[Candidate],
    subjects: Subjects,
    language: str | None,
    is_common: Callable[[str], bool],
    spare_words: float,
) -> list[Sentence]:
    """The title is used only within `spare_words`."""
    sentences: list[Sentence] = []
    named, dates = False, list(dates_to_say([(form.source.event, form.source.date) for form in chosen]))
    for i, form in enumerate(chosen):
        source, before = form.source, chosen[i - 1].source if i else None
        name_words = len(subjects.name) + 1 if source.is_chinese else len(subjects.name.split())
        text, lost_thread = form.text, before is not None and before.subject.topic != TITLE_TOPIC
        if source.subject.span and name_words <= spare_words and (not named or lost_thread):
            text = _with_name(form, subjects.parts[-1] if named else subjects.name)
            spare_words -= name_words - 1
        elif not i and not source.date and name_words <= spare_words and _needs_label(chosen, subjects.name):
            text = subjects.name + ("：" if source.is_chinese else ": ") + _finished(text, form)
            spare_words -= name_words
        named = named or subjects.name in text
        body = _finished(text, form)
        spans = [(source.offset + start, source.offset + end) for start, end in form.spans]
        sentences.append(
            Sentence(
                dated(dates[i], body, "zh" if source.is_chinese else language, is_common), [source.event], body, spans
            )
        )
    return sentences


def _with_name(form: Candidate, name: str) -> str:
    start, end = form.source.subject.span or (0, 0)
    text = form.source.text
    return "".join(text[a:start] + name + text[end:b] if a <= start and end <= b else text[a:b] for a, b in form.spans)


def _needs_label(chosen: Sequence[Candidate], name: str) -> bool:
    """Would a reader never be told what the summary is about, or meet "the club" or "it" before that?"""
    first, wanted = chosen[0], words_of(name)
    if not content_words(name) or YEAR.search(name):
        return False
    said = [f" {' '.join(word.text for word in form.words)} " for form in chosen]
    size = min(len(wanted), 9 if first.source.is_chinese else 5)  # any more, said twice, would be a repeat
    runs = [f" {' '.join(wanted[i : i + size])} " for i in range(len(wanted) - size + 1)]
    holds = [any(run in text for run in runs) for text in said]
    if holds[0] or (size < len(wanted) and any(holds)):
        return False
    will_be_named = any(holds) or any(form.source.subject.span for form in chosen)
    return not will_be_named or first.source.is_chinese or SUBJECT_LEFT_OPEN.search(first.text[:60]) is not None


def _finished(text: str, form: Candidate) -> str:
    text = re.sub(r"^[-–—•*]{1,2} ", "", text.strip()).rstrip(",;:，；：、") or text
    text = re.sub(r"(?<=[.!?]['\"’”])\.$", "", text)
    text = re.sub(r",([\"”])$", r".\1", text)
    first = text.split(" ", 1)[0]
    if first.isalpha() and first.islower() and (form.spans[0][0] > 0 or first in FUNCTION_WORDS):
        text = text[0].upper() + text[1:]
    if re.search(r"[.!?。！？…][\"”’')」』）]*$", text):
        return text
    return text + ("。" if form.source.is_chinese else ".")


# ---- modeling_mts.grounding.summarize ----
"""Grounded decoding, from timelines to cited sentences."""

import math
import re
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor



def grounded_summaries(
    model: Any, tokenizer: Any, timelines: Sequence[Any], sentences: int | None = None, words: int | None = None
) -> list[list[Sentence]]:
    """Summarize `EncodedTimeline`s."""
    if any(limit is not None and limit < 1 for limit in (sentences, words)):
        raise ValueError("a summary needs at least 1 sentence and 1 word")
    judged = judge_salience(model, [timeline.ids for timeline in timelines])
    return [_summarize(*pair, tokenizer, sentences, words) for pair in zip(timelines, judged, strict=True)]


def _summarize(
    timeline: Any, salience: Salience, tokenizer: Any, sentences: int | None, words: int | None
) -> list[Sentence]:
    whole = " ".join(event.text for event in timeline.events)
    language = language_of(whole)
    source, subjects = source_sentences(timeline, salience.chances, language)
    if not source:
        raise ValueError("the timeline's events have no text")
    words_a_token = sum(len(one.words) for one in source) / sum(len(event.offsets) for event in timeline.events)
    shorten = language is not None  # the rules know the negations of two languages only
    chosen = Chooser(source, shorten, salience.length * words_a_token, sentences, words).choose()
    spare = words - sum(map(word_count, chosen)) if words else math.inf
    if spare < 0:
        warnings.warn(f"no sentence can be cut safely to {words} words, so the summary is longer", stacklevel=2)

    def is_common(word: str) -> bool:
        """Is it written in lower case elsewhere in the timeline, or, failing any sign there, in the vocabulary?"""
        if word in timeline.title.split() or re.search(rf"[a-z,] {re.escape(word)}\b", whole):
            return False
        lower, upper = (tokenizer.backend_tokenizer.token_to_id(f" {form}") for form in (word.lower(), word))
        return f" {word.lower()} " in whole or (lower is not None and upper is None)

    return write_sentences(chosen, subjects, language, is_common, spare)


def grounded_generation(tokenizer: Any, sentences: int | None, words: int | None) -> Callable[..., Tensor]:
    """Return grounded decoding in the form that `generate(custom_generate=...)` takes."""
    # Ids alone do not say what a copy slot holds, so each stands as a made-up word until it is an id again.
    stand_ins = [
        " Unknown" + "".join(chr(ord("a") + int(digit)) for digit in str(i)) for i in range(tokenizer.copy_slots)
    ]

    def decode(model: Any, input_ids: Tensor, inputs_tensor: Tensor, **kwargs: Any) -> Tensor:
        timelines = [tokenizer.decode_timeline(row, stand_ins) for row in inputs_tensor.tolist()]
        encoded = [tokenizer.encode_timeline(timeline, unknown=stand_ins) for timeline in timelines]
        rows = []
        for summary in grounded_summaries(model, tokenizer, encoded, sentences, words):
            ids = tokenizer.encode_summary(join_sentences([sentence.text for sentence in summary]), stand_ins)
            rows.append(input_ids.new_tensor([model.config.decoder_start_token_id, *ids]))
        return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=model.config.pad_token_id)

    return decode


# ---- modeling_mts.mts.configuration ----
"""The sizes and switches of MTS."""

from typing import Any


POINTER_GENERATOR: dict[str, Any] = {
    "fixed_events": 1,
    "use_selective_reading": False,
    "use_event_attention": False,
    "use_local_value": False,
    "use_global_value": False,
}


class MTSConfig(CheckpointConfig):
    """The defaults are sized for a CPU; `hub_configs/mts-paper` has the paper's.

    Args:
        global_size: width of the global value; None for `hidden_size`.
        fixed_events: the paper's form, with one key for each of this many events (it uses 8). A longer timeline has
            neighbouring events joined. None takes any number of events as they are.
        time_slots: the number of keys when `fixed_events` is None. In a longer timeline neighbours share a key.
        use_selective_reading: eqs. 2 and 3; without them an event's vector is its final BiLSTM state.
        use_event_attention, use_local_value, use_global_value: the paper's three ablations.
        normalize_context: rescale eq. 13's weights to sum to 1 before eq. 14. The paper does not.
        use_coverage: See et al.'s coverage vector, and its loss times `coverage_weight`.
        use_word_features: tell the encoder which words recur or stand in the title. Not in the paper.
        use_copy_feedback: tell the decoder where its last words stand in the source. Not in the paper.
        use_selector: also learn which source words a summary keeps, for grounded decoding. Not in the paper.
        label_smoothing: the share of each target spread over the vocabulary.
        init_range: draw all weights from U(-r, r), as the paper does; None scales each by its fan-in.
    """

    model_type = "mts"
    keys_to_ignore_at_inference = ["cache"]

    embedding_size: int = 128
    hidden_size: int = 128
    key_size: int = 32
    global_size: int | None = None
    attention_size: int = 32
    fixed_events: int | None = None
    time_slots: int = 32
    use_selective_reading: bool = True
    use_event_attention: bool = True
    use_local_value: bool = True
    use_global_value: bool = True
    normalize_context: bool = True
    use_coverage: bool = False
    coverage_weight: float = 1.0
    use_word_features: bool = True
    use_copy_feedback: bool = True
    use_selector: bool = True
    selector_weight: float = 4.0
    tie_word_embeddings: bool = True
    dropout: float = 0.1
    label_smoothing: float = 0.0
    init_range: float | None = None
    sep_token_id: int = 4
    title_token_id: int = 5

    @property
    def num_slots(self) -> int:
        return self.fixed_events or self.time_slots

    @property
    def uses_memory(self) -> bool:
        return self.use_local_value or self.use_global_value

    @classmethod
    def pointer_generator(cls, **kwargs: Any) -> "MTSConfig":
        """See et al.'s model, the paper's baseline: one BiLSTM over the whole source, word attention and copying."""
        return cls(**POINTER_GENERATOR | kwargs)


# ---- modeling_mts.mts.word_table ----
"""The two products that every decoder step makes with the whole source, and their fast backward pass.

Plain autograd would build a source-sized gradient at every step and add them all up, which costs more than the rest
of the decoder. Here the steps write to one shared tape, and `_Collect` hands the total over after the last of them.
"""

from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor
from torch.autograd import Function


class WordTable:
    """Attention keys (B,A,S) and word states (B,S,D). A step may use only the first n timelines."""

    def __init__(self, keys: Tensor, words: Tensor, score_weight: Tensor) -> None:
        # w.tanh(x) = 2w.sigmoid(2x) - sum(w). The softmax ignores the constant, and sigmoid is the faster kernel.
        self.keys, self.words, self.weight = 2 * keys, words, 2 * score_weight.to(keys.dtype)
        self.tape = None
        if torch.is_grad_enabled() and (keys.requires_grad or words.requires_grad):
            self.tape = _Tape(self.keys.detach(), words.detach(), self.weight.detach())
            self.link = _Collect.apply(self.keys, words, self.tape)

    def __getitem__(self, rows: Tensor) -> "WordTable":
        return WordTable(self.keys[rows] / 2, self.words[rows], self.weight / 2)

    def scores(self, query: Tensor, coverage: Tensor | None = None) -> Tensor:
        """Eq. 8, up to a constant: W_b s (n,K,A), and optionally a coverage term (n,K,A,S), to f (n,K,S)."""
        query = 2 * query.to(self.keys.dtype)
        if coverage is not None:
            return self.weight @ (self.keys[: len(query), None] + query[..., None] + 2 * coverage).sigmoid()
        if self.tape is not None:
            return _Scores.apply(query, self.weight, self.link, self.tape)
        return _weigh(self.weight, _activations(self.keys, query))

    def read(self, weights: Tensor) -> Tensor:
        """Eqs. 10 and 14: weights (n,K,S) to a context (n,K,D)."""
        weights = weights.to(self.words.dtype)
        if self.tape is not None:
            return _Read.apply(weights, self.link, self.tape)
        return torch.bmm(weights, self.words[: len(weights)])


def _activations(keys: Tensor, query: Tensor) -> Tensor:
    return (keys[: len(query), None] + query[..., None]).sigmoid_()


def _weigh(weight: Tensor, activations: Tensor) -> Tensor:
    rows = activations.flatten(0, 1)
    return torch.bmm(weight.expand(len(rows), 1, -1), rows).view(*activations.shape[:2], -1)


@dataclass
class _Tape:
    keys: Tensor
    words: Tensor
    weight: Tensor
    key_gradient: Tensor | None = None
    reads: list[tuple[Tensor, Tensor]] = field(default_factory=list)


class _Collect(Function):
    @staticmethod
    def forward(ctx: Any, keys: Tensor, words: Tensor, tape: _Tape) -> Tensor:
        ctx.tape = tape
        return keys.new_zeros(())

    @staticmethod
    def backward(ctx: Any, *_: Tensor) -> tuple[Tensor | None, Tensor | None, None]:
        tape, key_gradient, word_gradient = ctx.tape, None, None
        if tape.key_gradient is not None:
            key_gradient = tape.key_gradient * tape.weight[:, None]
        if tape.reads:
            weights, gradients = (
                torch.cat([torch.nn.functional.pad(x, (0, 0, 0, 0, 0, len(tape.words) - len(x))) for x in steps], 1)
                for steps in zip(*tape.reads, strict=True)
            )
            word_gradient = weights.mT @ gradients
        tape.key_gradient, tape.reads = None, []
        return key_gradient, word_gradient, None


class _Scores(Function):
    @staticmethod
    def forward(ctx: Any, query: Tensor, weight: Tensor, link: Tensor, tape: _Tape) -> Tensor:
        activations = _activations(tape.keys, query)
        ctx.tape = tape
        ctx.save_for_backward(activations)
        return _weigh(weight, activations)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        tape, (activations,) = ctx.tape, ctx.saved_tensors
        gradient = gradients[0].to(activations.dtype)[:, :, None]
        inner = torch.ops.aten.sigmoid_backward(gradient, activations)
        if tape.key_gradient is None:
            tape.key_gradient = torch.zeros_like(tape.keys, dtype=torch.promote_types(inner.dtype, torch.float32))
        for hypothesis in inner.unbind(1):
            tape.key_gradient[: len(inner)].add_(hypothesis)
        weight_gradient = (gradient @ activations.mT).sum((0, 1, 2))
        return inner.sum(-1) * tape.weight, weight_gradient, inner.new_zeros(()), None


class _Read(Function):
    @staticmethod
    def forward(ctx: Any, weights: Tensor, link: Tensor, tape: _Tape) -> Tensor:
        ctx.tape = tape
        ctx.save_for_backward(weights)
        return torch.bmm(weights, tape.words[: len(weights)])

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, None]:
        (weights,), gradient = ctx.saved_tensors, gradients[0].to(ctx.tape.words.dtype)
        ctx.tape.reads.append((weights.detach(), gradient))
        return torch.bmm(gradient, ctx.tape.words[: len(weights)].mT), gradient.new_zeros(()), None


# ---- modeling_mts.mts.state ----
"""What the decoder reads, what it carries from step to step, and what a step leaves behind."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from torch import Tensor



@dataclass
class Readable:
    """A source padded and projected for attention, once. All hypotheses of a timeline share it."""

    ids: Tensor  # B,S
    table: WordTable
    word_bias: Tensor  # B,1,S: 0, or -inf on padding
    event_bias: Tensor  # B,1,E
    event_of: Tensor  # B,1,S
    events: Tensor  # B,E,D
    event_keys: Tensor | None  # B,1,E,A: W_e a
    time_keys: Tensor  # B,k,E
    global_values: Tensor | None  # B,E,G


class Carry(NamedTuple):
    """The recurrent state, (B,K,...) each."""

    hidden: Tensor  # s~
    cell: Tensor  # z
    context: Tensor  # c
    coverage: Tensor | None


class Step(NamedTuple):
    """One step's values (B,K,...), or all steps' (B,K,T,...). Those of a part that is switched off are None."""

    state: Tensor  # s
    hidden: Tensor  # s~
    cell: Tensor  # z
    context: Tensor  # c
    previous_context: Tensor
    copy_weights: Tensor  # gamma, normalised
    word_attention: Tensor | None  # alpha, when asked for
    event_attention: Tensor | None  # beta
    time_attention: Tensor | None  # pi
    overlap: Tensor | None  # the coverage loss


@dataclass
class MTSCache:
    """The `cache` of `generate()`."""

    readable: Readable
    carry: Carry
    trail: Tensor | None  # B,K,2,S: see copy_trail.py
    length: int = 0

    def get_seq_length(self) -> int:
        return self.length

    def reorder_cache(self, beam_idx: Tensor) -> None:
        self._pick(lambda x: x.flatten(0, 1).index_select(0, beam_idx).view(x.shape))

    def keep_timelines(self, rows: Tensor) -> None:
        self._pick(lambda x: x[rows])
        self.readable = replace(
            self.readable, **{name: x[rows] for name, x in vars(self.readable).items() if x is not None}
        )

    def _pick(self, pick: Callable[[Tensor], Tensor]) -> None:
        hidden, cell, context, coverage = self.carry
        self.carry = Carry(pick(hidden), pick(cell), pick(context), None if coverage is None else pick(coverage))
        self.trail = None if self.trail is None else pick(self.trail)


# ---- modeling_mts.mts.copy_head ----
"""From decoder steps to words: eqs. 15, 17, 19, 20, 23 and 24, and the pointer-generator mixture.

The mixture is made in log space and in at least fp32, so a saturated gate gives no NaN.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, logsigmoid


TINY = 1e-30


class CopyHead(nn.Module):
    def __init__(self, config: MTSConfig) -> None:
        super().__init__()
        self.config = config
        size, parts = config.hidden_size, 2 + config.use_local_value + config.use_event_attention
        if config.use_local_value:
            self.local_gate = nn.Linear(3 * size, 1)  # W_o
        self.narrow = nn.Linear(parts * size, config.embedding_size)  # W_v is this, then `vocabulary`
        self.vocabulary = nn.Linear(config.embedding_size, config.known_tokens)
        self.copy_gate = nn.Linear(4 * size + config.embedding_size, 1)
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, steps: Step, source: Readable, embedded: Tensor) -> tuple[Tensor, Tensor]:
        """Return the narrow layer (B,K,T,d) and the logit of p_gen (B,K,T,1)."""

        def read_events(weights: Tensor) -> Tensor:
            return torch.bmm(weights.flatten(1, 2), source.events).unflatten(1, weights.shape[1:3])

        parts = [steps.state, steps.context]
        if self.config.use_local_value and steps.time_attention is not None:
            local = read_events(steps.time_attention)  # eq. 17
            gate = self.local_gate(torch.cat([*parts, local], -1)).sigmoid()  # eq. 19
            parts.insert(0, gate * local)  # eq. 20
        if steps.event_attention is not None:
            parts.append(read_events(steps.event_attention))  # eq. 15
        gate_inputs = [steps.context, steps.cell, steps.hidden, steps.previous_context, embedded]
        return self.dropout(self.narrow(torch.cat(parts, -1))), _wide(self.copy_gate(torch.cat(gate_inputs, -1)))

    def log_probs(self, narrow: Tensor, gate: Tensor, copy_weights: Tensor, source_ids: Tensor) -> Tensor:
        """Return log P (B,K,T,V+slots). Slots that a timeline does not own are -inf."""
        generated = _wide(self.vocabulary(narrow)).log_softmax(-1) + logsigmoid(gate)  # eq. 23
        if self.config.copy_slots:
            generated = nn.functional.pad(generated, (0, self.config.copy_slots), value=-torch.inf)
        ids = source_ids[:, None, None].expand_as(copy_weights)
        summed = torch.zeros_like(generated).scatter_add_(-1, ids, _wide(copy_weights)).gather(-1, ids)
        mixed = generated.gather(-1, ids).logaddexp(summed.clamp(min=TINY).log() + logsigmoid(-gate))
        if not mixed.requires_grad:
            return generated.scatter_(-1, ids, mixed)
        # A word that occurs twice is written twice; "mean" counts its gradient once.
        return generated.scatter_reduce(-1, ids, mixed, "mean", include_self=False)

    def summed_loss(
        self, narrow: Tensor, gate: Tensor, copy_weights: Tensor, source_ids: Tensor, labels: Tensor
    ) -> Tensor:
        """Eq. 24 over the labels (B,T) that are not negative, without building the mixture for other words."""
        real = labels >= 0
        targets, size = labels[real], self.config.known_tokens
        logits, gate = _wide(self.vocabulary(narrow[:, 0][real])), gate[:, 0, :, 0][real]
        generated = -cross_entropy(logits, targets.clamp(max=size - 1), reduction="none")
        generated = generated.masked_fill(targets >= size, -torch.inf)
        copied = (_wide(copy_weights[:, 0]) * (source_ids[:, None] == labels[..., None])).sum(-1)[real]
        copied = torch.where((copied > 0) | (targets >= size), copied.clamp(min=TINY).log(), -torch.inf)
        return -(generated + logsigmoid(gate)).logaddexp(copied + logsigmoid(-gate)).sum()

    def smoothed_loss(self, log_probs: Tensor, labels: Tensor) -> Tensor:
        """Eq. 24 with label smoothing over the vocabulary; copy slots, which may be -inf, get none of it."""
        real, share = labels >= 0, self.config.label_smoothing
        rows = log_probs[:, 0][real]
        chosen, everything = rows.gather(1, labels[real][:, None]), rows[:, : self.config.known_tokens]
        return -(1 - share) * chosen.sum() - share * everything.mean(1).sum()


def _wide(x: Tensor) -> Tensor:
    return x.to(torch.promote_types(x.dtype, torch.float32))


# ---- modeling_mts.mts.copy_trail ----
"""Where the words written so far stand in the source. Not in the paper: it lets a small model copy long spans.

A trail (B,K,2,S) holds two numbers for each source token. `follows`: how many of the last written tokens match the
source just before it, up to 4, divided by 4. `used`: 1 once it has been written as the second of a matching pair.
Both depend on ids alone, so they are computed ahead of the recurrence.
"""

import torch
from torch import Tensor

LONGEST_MATCH = 4
TRAIL_SCALE = 4.0  # of its term in the word scores, which must outweigh hundreds of other positions


def follow_trail(trail: Tensor, source_ids: Tensor, written: Tensor) -> tuple[list[Tensor], Tensor]:
    """Advance a trail by the tokens `written` (B,K,T).

    Returns the trail after each token, and weights (B,K,T,S) over the source positions of that token, which favour
    those that end a longer match. They are all zero for a token that is not in the source.
    """
    trails, runs = [], []
    for tokens in written.unbind(2):
        follows, used = trail.unbind(2)
        run = (follows + 1 / LONGEST_MATCH).clamp_(max=1).mul_(source_ids[:, None] == tokens[..., None])
        used = used.maximum((run > 1 / LONGEST_MATCH).to(run.dtype))
        trail = torch.stack([torch.nn.functional.pad(run[..., :-1], (1, 0)), used], 2)
        trails.append(trail)
        runs.append(run)
    weights = torch.stack(runs, 2).pow_(3)
    return trails, weights.div_(weights.sum(-1, keepdim=True).clamp_(min=LONGEST_MATCH**-3))


# ---- modeling_mts.mts.layout ----
"""Where each token and event of a padded batch lies, so that the encoder can work on real tokens only."""

from dataclasses import dataclass

import torch
from torch import Tensor



@dataclass
class Layout:
    token_mask: Tensor  # B,S
    event_mask: Tensor  # B,E
    event_of: Tensor  # B,S: a token's event within its timeline
    token_event: Tensor  # N: a token's event among all M
    lengths: Tensor  # M
    starts: Tensor  # M: an event's first token among all N
    timeline: Tensor  # M: an event's row in the batch
    rank: Tensor  # M
    count: Tensor  # M: how many events its timeline has

    @classmethod
    def of(cls, input_ids: Tensor, token_mask: Tensor, config: MTSConfig) -> "Layout":
        if not token_mask.any(1).all():
            raise ValueError("a timeline in this batch has no tokens")
        ends = ((input_ids == config.sep_token_id) | (input_ids == config.title_token_id)) & token_mask
        event_of = (ends.cumsum(1) - ends.long()) * token_mask
        counts = event_of.amax(1) + 1
        if config.fixed_events:
            joined = counts.clamp(max=config.fixed_events)
            event_of, counts = event_of * joined[:, None] // counts[:, None], joined
        event_mask = torch.arange(int(counts.max()), device=counts.device) < counts[:, None]
        timeline, rank = event_mask.nonzero(as_tuple=True)
        token_event = (event_of + (counts.cumsum(0) - counts)[:, None])[token_mask]
        lengths = token_event.bincount()
        starts = lengths.cumsum(0) - lengths
        return cls(token_mask, event_mask, event_of, token_event, lengths, starts, timeline, rank, counts[timeline])


def unpack(rows: Tensor, mask: Tensor) -> Tensor:
    """Spread rows (n,...) over the true places of a 2-D mask, with zeros elsewhere."""
    places = mask.flatten().nonzero().squeeze(1)
    return rows.new_zeros(mask.numel(), *rows.shape[1:]).index_copy_(0, places, rows).unflatten(0, mask.shape)


# ---- modeling_mts.mts.event_reader ----
"""Reading each event on its own: the BiLSTM (eq. 1) and the selective reading unit (eqs. 2 and 3)."""

from collections.abc import Iterator

import torch
from torch import Tensor, nn


# A group of events is padded to its longest. A smaller group costs more in calls than it saves in padding.
MIN_GROUP_TOKENS, MAX_GROUP_TOKENS, MIN_GROUP_FILL = 1024, 8192, 0.85


class EventLSTM(nn.Module):
    """Eq. 1. Two one-way LSTMs over groups of similar length, since packed input would miss the fused CPU kernel."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(input_size, hidden_size)
        self.leftward = nn.LSTM(input_size, hidden_size)

    def forward(self, inputs: Tensor, layout: Layout) -> tuple[Tensor, Tensor]:
        """Map inputs (N,d+k) to word states h (N,D) and each event's final state q (M,D)."""
        first, last = layout.starts, layout.starts + layout.lengths - 1
        tokens = torch.arange(len(inputs), device=inputs.device)
        mirrored = (first + last)[layout.token_event] - tokens
        grids, place = _padded_groups(layout)
        right = _run_groups(self.rightward, inputs, grids).index_select(0, place)
        left = _run_groups(self.leftward, inputs, [mirrored[grid] for grid in grids]).index_select(0, place[mirrored])
        return right + left, right.index_select(0, last) + left.index_select(0, first)


def _run_groups(lstm: nn.LSTM, inputs: Tensor, grids: list[Tensor]) -> Tensor:
    groups = inputs.index_select(0, torch.cat([grid.flatten() for grid in grids])).split([g.numel() for g in grids])
    # Autocast would hand the fused CPU kernel bf16, which most processors cannot run.
    with torch.autocast("cpu", enabled=False):
        states = [lstm(group.unflatten(0, grid.shape))[0] for group, grid in zip(groups, grids, strict=True)]
    return torch.cat([state.flatten(0, 1) for state in states])


def _padded_groups(layout: Layout) -> tuple[list[Tensor], Tensor]:
    """Return a grid of token numbers (width,events) for each group, and each token's place in the joined grids."""
    lengths, order = layout.lengths.sort(descending=True, stable=True)
    grids, real = [], []
    for begin, end, width in _group_bounds(lengths.tolist()):
        steps = torch.arange(width, device=order.device)[:, None]
        grids.append(layout.starts[order[begin:end]] + steps.minimum(lengths[begin:end] - 1))
        real.append((steps < lengths[begin:end]).flatten())
    places = torch.cat(real).nonzero().squeeze(1)
    tokens = torch.cat([grid.flatten() for grid in grids])[places]
    return grids, torch.empty_like(places).index_copy_(0, tokens, places)


def _group_bounds(lengths: list[int]) -> Iterator[tuple[int, int, int]]:
    begin = 0
    for i, length in enumerate(lengths):
        size = (i - begin) * lengths[begin]
        if size >= MAX_GROUP_TOKENS or (size >= MIN_GROUP_TOKENS and length < MIN_GROUP_FILL * lengths[begin]):
            yield begin, i, lengths[begin]
            begin = i
    yield begin, len(lengths), lengths[begin]


class SelectiveReader(nn.Module):
    """Eqs. 2 and 3: a GRU whose update gate is one scalar a word, normalised over the event."""

    def __init__(self, size: int, attention_size: int) -> None:
        super().__init__()
        self.gate_product = nn.Linear(size, attention_size, bias=False)  # W_1, in three blocks
        self.gate_word = nn.Linear(size, attention_size, bias=False)
        self.gate_event = nn.Linear(size, attention_size)
        self.gate_score = nn.Linear(attention_size, 1, bias=False)
        self.from_word = nn.Linear(size, 2 * size)  # W_r and W_x
        self.from_state = nn.Linear(size, 2 * size, bias=False)  # U_r and U

    def forward(self, words: Tensor, finals: Tensor, layout: Layout) -> Tensor:
        """Map h (N,D) and q (M,D) to event vectors a (M,D). Step j runs only on events that have a word j."""
        lengths, order = layout.lengths.sort(descending=True, stable=True)
        steps = torch.arange(int(lengths[0]), device=words.device)
        sizes = len(lengths) - torch.searchsorted(lengths.flip(0), steps, right=True)
        step_of = steps.repeat_interleave(sizes)
        within = torch.arange(len(words), device=words.device) - (sizes.cumsum(0) - sizes)[step_of]
        by_step = layout.starts[order][within] + step_of
        inputs = self.from_word(words.index_select(0, by_step)).split(sizes.tolist())
        gates = self._gates(words, finals, layout).index_select(0, by_step).to(inputs[0].dtype).split(sizes.tolist())

        state, finished = inputs[0].new_zeros(finals.shape), []
        for word, gate in zip(inputs, gates, strict=True):
            if len(word) < len(state):
                state, done = state.split([len(word), len(state) - len(word)])
                finished.append(done)
            word_reset, word_new = word.chunk(2, 1)
            state_reset, state_new = self.from_state(state).chunk(2, 1)
            candidate = torch.addcmul(word_new, (word_reset + state_reset).sigmoid(), state_new).tanh()
            state = state.lerp(candidate.to(state.dtype), gate)  # eq. 2
        return torch.cat([state, *reversed(finished)]).index_select(0, order.argsort())  # eq. 3

    def _gates(self, words: Tensor, finals: Tensor, layout: Layout) -> Tensor:
        event = layout.token_event
        hidden = self.gate_product(words * finals.index_select(0, event)) + self.gate_word(words)
        scores = self.gate_score((hidden + self.gate_event(finals).index_select(0, event)).tanh()).squeeze(1)
        scores = scores.to(words.dtype)
        zeros = scores.new_zeros(len(finals))
        weights = (scores - zeros.scatter_reduce(0, event, scores.detach(), "amax", include_self=False)[event]).exp()
        return (weights / zeros.index_add(0, event, weights).index_select(0, event))[:, None]


# ---- modeling_mts.mts.memory ----
"""The time-event memory: a key for each place in a timeline, and a global value learned across timelines."""

import torch
from torch import Tensor, distributed, nn


END_KEYS = 4


class TimeEventMemory(nn.Module):
    global_values: Tensor

    def __init__(self, config: MTSConfig) -> None:
        super().__init__()
        size, width = config.hidden_size, config.global_size or config.hidden_size
        self.rank_keys = nn.Embedding(config.num_slots, config.key_size)
        # With any number of events, a rank alone does not say that an event is among the last.
        self.end_keys = None if config.fixed_events else nn.Embedding(END_KEYS, config.key_size)
        if config.use_global_value:
            self.register_buffer("global_values", torch.empty(config.num_slots, width))
            self.to_global = nn.Identity() if width == size else nn.Linear(size, width, bias=False)
            self.keep_gate = nn.Linear(2 * width, 1)  # W_nu

    def slots(self, layout: Layout) -> Tensor:
        """Return each event's slot (M): its rank, squeezed when there are more events than slots."""
        return layout.rank * layout.count.clamp(max=self.rank_keys.num_embeddings) // layout.count

    def time_keys(self, layout: Layout) -> Tensor:
        """Return p (M,k)."""
        keys = self.rank_keys(self.slots(layout))
        if self.end_keys is None:
            return keys
        return keys + self.end_keys((layout.count - 1 - layout.rank).clamp(max=END_KEYS - 1))

    def read_global(self, events: Tensor, layout: Layout) -> Tensor:
        """Return v2 (M,G). Like batch-norm statistics, it is updated in training and only read in evaluation."""
        slots = self.slots(layout)
        learning = self.training and torch.is_grad_enabled()  # generate() right after training is evaluation too
        values = self._blend(events.detach(), slots) if learning else self.global_values
        return values.index_select(0, slots)

    def _blend(self, events: Tensor, slots: Tensor) -> Tensor:
        old = self.global_values.clone()
        counted = nn.functional.pad(events.to(old.dtype), (0, 1), value=1.0)
        totals = counted.new_zeros(len(old), counted.shape[1]).index_add_(0, slots, counted)
        if distributed.is_available() and distributed.is_initialized():
            distributed.all_reduce(totals)
        sums, counts = totals[:, :-1], totals[:, -1:]
        mean = self.to_global(sums / counts.clamp(min=1))
        keep = self.keep_gate(torch.cat([old, mean], 1)).sigmoid()  # eq. 4
        new = torch.where(counts > 0, keep * old + (1 - keep) * mean, old)  # eq. 5
        self.global_values = new.detach()
        return new


# ---- modeling_mts.mts.word_features ----
"""What an LSTM over one event cannot see: repetition, the title's words, and the place in the timeline."""

import torch
from torch import Tensor, nn


ORDERS = 3  # the longest n-gram
FEATURES = 3 * ORDERS + 4


def word_features(ids: Tensor, layout: Layout, config: MTSConfig) -> Tensor:
    """Return (N,FEATURES). Counts are capped, so that a timeline longer than any in training looks like a long one."""
    mask, event = layout.token_mask, layout.token_event
    title_ends = (ids == config.title_token_id).long()
    in_title = (title_ends.flip(1).cumsum(1).flip(1) > 0)[mask]
    tokens, columns = torch.arange(len(event), device=event.device), []
    for codes in ngram_codes(ids, config.vocab_size):
        _, kind, counts = codes[mask].unique(return_inverse=True, return_counts=True)
        first = counts.scatter_reduce(0, kind, tokens, "amin", include_self=False)[kind]
        columns += [counts[kind].clamp(max=40).log(), in_title[first].float(), (first == tokens).float()]
    place = (tokens - layout.starts[event]).clamp(max=100) / 50
    by_event = [layout.rank / layout.count, log_size(layout)[layout.timeline], layout.lengths.clamp(max=150) / 50]
    return torch.stack([*columns, place, *(column[event] for column in by_event)], 1)


def log_size(layout: Layout) -> Tensor:
    """Return each timeline's size (B), about 0 for a typical one."""
    return (layout.token_mask.sum(1).clamp(max=1500) / 500).log()


def ngram_codes(ids: Tensor, vocab_size: int) -> list[Tensor]:
    """For each order, a number for the n-gram that ends at each position, distinct between timelines."""
    base, digits = vocab_size + 1, ids.clamp(min=-1) + 1
    codes = [torch.arange(len(ids), device=ids.device)[:, None] * base + digits]
    for back in range(1, ORDERS):
        codes.append(codes[-1] * base + nn.functional.pad(digits, (back, 0))[:, : ids.shape[1]])
    return codes


# ---- modeling_mts.mts.encoder ----
"""The once-per-timeline pass: tokens to word states, event vectors and the memory."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from transformers.utils import ModelOutput



@dataclass
class Source:
    """A batch of encoded timelines, without padding; `layout` says where each row belongs."""

    ids: Tensor  # B,S
    layout: Layout
    words: Tensor  # N,D: h
    events: Tensor  # M,D: a, which is also the local value v1
    time_keys: Tensor  # M,k: p
    global_values: Tensor | None  # M,G: v2
    features: Tensor | None  # N,FEATURES, if the LSTM or the selector reads them

    def ngrams_in(self, labels: Tensor, vocab_size: int) -> Tensor:
        """Return (N,ORDERS): 1 where the n-gram that ends at a source token also stands in its timeline's labels."""
        pairs = zip(ngram_codes(self.ids, vocab_size), ngram_codes(labels, vocab_size), strict=True)
        found = [torch.isin(ours[self.layout.token_mask], theirs[labels >= 0]) for ours, theirs in pairs]
        return torch.stack(found, 1).float()


@dataclass
class MTSEncoderOutput(ModelOutput):
    """`source` is no tensor, so `generate()` does not copy it for each beam."""

    source: Source


class MTSEncoder(nn.Module):
    main_input_name = "input_ids"

    def __init__(self, config: MTSConfig) -> None:
        super().__init__()
        self.config = config
        self.embeddings = nn.Embedding(config.known_tokens, config.embedding_size)
        self.dropout = nn.Dropout(config.dropout)
        self.memory = TimeEventMemory(config)
        width = config.embedding_size + config.key_size + FEATURES * config.use_word_features
        self.lstm = EventLSTM(width, config.hidden_size)
        if config.use_selective_reading:
            self.reader = SelectiveReader(config.hidden_size, config.attention_size)

    def embed(self, ids: Tensor) -> Tensor:
        """Embed source or target ids; a copy slot reads as the unknown word."""
        known = ids.masked_fill(ids >= self.config.known_tokens, self.config.unk_token_id)
        return self.dropout(self.embeddings(known))

    def forward(self, input_ids: Tensor, attention_mask: Tensor | None = None, **kwargs: Any) -> MTSEncoderOutput:
        mask = input_ids != self.config.pad_token_id if attention_mask is None else attention_mask.bool()
        layout = Layout.of(input_ids, mask, self.config)
        keys = self.memory.time_keys(layout)
        ids = input_ids.masked_fill(~mask, self.config.pad_token_id)
        inputs = [self.embed(ids[mask]), keys.index_select(0, layout.token_event)]
        features = None
        if self.config.use_word_features or self.config.use_selector:
            features = word_features(ids, layout, self.config)
            if self.config.use_word_features:
                inputs.append(features.to(keys.dtype))
        words, events = self.lstm(torch.cat(inputs, 1), layout)  # eq. 1
        if self.config.use_selective_reading:
            events = self.reader(words, events, layout)  # eqs. 2, 3
        values = self.memory.read_global(events, layout) if self.config.use_global_value else None  # eqs. 4, 5
        return MTSEncoderOutput(source=Source(ids, layout, words, events, keys, values, features))


# ---- modeling_mts.mts.decoder ----
"""The recurrence (eqs. 6 to 14, 16, 18, 21 and 22). One step serves training and search.

Whatever does not feed the next step is left to the copy head, which sees all steps at once.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn



class FirstState(nn.Module):
    """Eq. 6. For any number of events, the cell reads the first event, the mean and the last instead of all."""

    def __init__(self, config: MTSConfig) -> None:
        super().__init__()
        self.fixed_events = config.fixed_events
        self.cell = nn.LSTMCell((config.fixed_events or 3) * config.hidden_size, config.hidden_size)
        self.start = nn.Parameter(torch.empty(2, config.hidden_size))

    def forward(self, events: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        if self.fixed_events:
            joined = nn.functional.pad(events, (0, 0, 0, self.fixed_events - events.shape[1])).flatten(1)
        else:
            counts = mask.sum(1)
            last = events[torch.arange(len(events), device=events.device), counts - 1]
            joined = torch.cat([events[:, 0], events.sum(1) / counts[:, None], last], 1)
        hidden, cell = self.start[:, None].expand(-1, len(events), -1)
        return self.cell(joined, (hidden, cell))


class MTSDecoder(nn.Module):
    def __init__(self, config: MTSConfig) -> None:
        super().__init__()
        self.config = config
        size, width, global_size = config.hidden_size, config.attention_size, config.global_size or config.hidden_size
        self.first_state = FirstState(config)
        self.from_input = nn.Linear(config.embedding_size + size * config.use_copy_feedback, 4 * size)
        self.from_state = nn.Linear(2 * size, 4 * size, bias=False)
        # One product gives W_b s, W_d s, s' W_pi and the two weights of the copy trail.
        self.query_sizes = [
            width,
            width * config.use_event_attention,
            config.key_size * config.uses_memory,
            2 * config.use_copy_feedback,
        ]
        self.queries = nn.Linear(size, sum(self.query_sizes), bias=False)
        self.word_keys = nn.Linear(size, width, bias=False)  # W_h
        self.word_score = nn.Linear(width, 1, bias=False)  # w_a
        if config.use_event_attention:
            self.event_keys = nn.Linear(size, width, bias=False)  # W_e
            self.event_score = nn.Linear(width, 1, bias=False)  # w_c
        if config.use_global_value:
            self.global_gate = nn.Linear(2 * size + global_size, 1)  # W_n
            self.from_global = nn.Identity() if global_size == size else nn.Linear(global_size, size, bias=False)
        if config.use_coverage:
            self.from_coverage = nn.Linear(1, width, bias=False)

    def start(self, source: Source, hypotheses: int) -> MTSCache:
        """Return the state before the first word, for `hypotheses` rows a timeline."""
        readable = self._project(source)
        first = self.first_state(readable.events, source.layout.event_mask)
        hidden, cell = (x[:, None].expand(-1, hypotheses, -1) for x in first)
        blank = readable.word_bias.new_zeros(len(hidden), hypotheses, 2, source.ids.shape[1])
        carry = Carry(hidden, cell, torch.zeros_like(hidden), blank[:, :, 0] if self.config.use_coverage else None)
        return MTSCache(readable, carry, blank if self.config.use_copy_feedback else None)

    def _project(self, source: Source) -> Readable:
        tokens, present = source.layout.token_mask, source.layout.event_mask
        keys = unpack(self.word_keys(source.words), tokens).mT.contiguous()
        events = unpack(source.events, present)
        return Readable(
            ids=source.ids,
            table=WordTable(keys, unpack(source.words, tokens).to(keys.dtype), self.word_score.weight[0]),
            word_bias=tokens[:, None].to(source.words.dtype).log(),
            event_bias=present[:, None].to(source.words.dtype).log(),
            event_of=source.layout.event_of[:, None],
            events=events,
            event_keys=self.event_keys(events)[:, None] if self.config.use_event_attention else None,
            time_keys=unpack(source.time_keys, present).mT,
            global_values=None if source.global_values is None else unpack(source.global_values, present),
        )

    def forward(
        self, cache: MTSCache, ids: Tensor, embedded: Tensor, active: Sequence[int] | None = None, alpha: bool = False
    ) -> Step:
        """Advance `cache` over ids (B,K,T) and their embeddings. At step t only the first `active[t]` timelines run."""
        trails: Sequence[Tensor | None] = [None] * ids.shape[2]
        if cache.trail is not None:
            trails, weights = follow_trail(cache.trail, cache.readable.ids, ids)
            words = cache.readable.table.words
            copied = torch.bmm(weights.flatten(1, 2).to(words.dtype), words).unflatten(1, ids.shape[1:])
            embedded, cache.trail = torch.cat([embedded, copied], -1), trails[-1]
        steps = []
        for t, (inputs, trail) in enumerate(zip(self.from_input(embedded).unbind(2), trails, strict=True)):
            if active is not None and active[t] < len(inputs):
                n = active[t]
                inputs, trail = inputs[:n], None if trail is None else trail[:n]
                cache.carry = Carry._make(x if x is None or len(x) == n else x[:n] for x in cache.carry)
            cache.carry, step = self.step(cache.readable, cache.carry, inputs, trail, alpha)
            steps.append(step)
        cache.length += len(steps)
        return Step._make(None if parts[0] is None else _stack(parts, len(ids)) for parts in zip(*steps, strict=True))

    def step(
        self, source: Readable, carry: Carry, inputs: Tensor, trail: Tensor | None, keep_alpha: bool
    ) -> tuple[Carry, Step]:
        n = len(inputs)
        gates = inputs + self.from_state(torch.cat([carry.context, carry.hidden], -1))
        opened, candidate = gates.split([3 * carry.cell.shape[-1], carry.cell.shape[-1]], -1)
        write, keep, show = opened.sigmoid().chunk(3, -1)
        cell = torch.addcmul(keep * carry.cell, write, candidate.tanh())
        state = show * cell.tanh()  # eq. 7
        word_query, event_query, time_query, trail_query = self.queries(state).split(self.query_sizes, -1)

        covered = None if carry.coverage is None else self.from_coverage.weight * carry.coverage[:, :, None]
        scores = source.table.scores(word_query, covered) + source.word_bias[:n]  # eq. 8
        if trail is not None:
            scores = scores + (trail_query[..., None] * trail).sum(2) * TRAIL_SCALE
        gamma, copy_weights, beta = self._attend(source, scores, event_query)
        context = source.table.read(gamma)  # eqs. 10, 14

        hidden, pi = state, None
        if self.config.uses_memory:
            pi = (torch.bmm(time_query, _first(source.time_keys, n)) + source.event_bias[:n]).softmax(-1)  # eq. 16
            if source.global_values is not None:
                memory = torch.bmm(pi, _first(source.global_values, n))  # eq. 18
                gate = self.global_gate(torch.cat([state, context, memory], -1)).sigmoid()  # eq. 21
                hidden = gate * state + (1 - gate) * self.from_global(memory)  # eq. 22

        coverage = overlap = None
        if carry.coverage is not None:
            coverage, overlap = carry.coverage + copy_weights, carry.coverage.minimum(copy_weights).sum(-1, True)
        alpha = scores.softmax(-1) if keep_alpha else None
        step = Step(state, hidden, cell, context, carry.context, copy_weights, alpha, beta, pi, overlap)
        return Carry(hidden, cell, context, coverage), step

    def _attend(self, source: Readable, scores: Tensor, query: Tensor) -> tuple[Tensor, Tensor, Tensor | None]:
        """Return the context's weights, the copy weights and the event attention."""
        n = len(scores)
        if source.event_keys is None:
            alpha = scores.softmax(-1)  # eq. 9
            return alpha, alpha, None
        hidden = (_first(source.event_keys, n) + query[:, :, None]).tanh()
        event_scores = self.event_score(hidden).squeeze(-1) + source.event_bias[:n]  # eq. 11
        beta = event_scores.softmax(-1)  # eq. 12
        event_of = source.event_of[:n].expand_as(scores)
        normalised = (scores + event_scores.gather(-1, event_of)).softmax(-1)
        if self.config.normalize_context:
            return normalised, normalised, beta
        return scores.softmax(-1) * beta.gather(-1, event_of), normalised, beta  # eqs. 9, 13


def _first(x: Tensor, n: int) -> Tensor:
    """x[:n], without the copy in the backward pass where it is all of x."""
    return x if len(x) == n else x[:n]


def _stack(steps: Sequence[Tensor], batch: int) -> Tensor:
    """Join steps (n,K,x) into (B,K,T,x), with zeros where a timeline had stopped."""
    if len(steps[-1]) == batch:
        return torch.stack(list(steps), 2)
    ran = torch.arange(batch) < torch.tensor([len(step) for step in steps])[:, None]
    return unpack(torch.cat(list(steps)), ran.to(steps[0].device)).permute(1, 2, 0, 3)


# ---- modeling_mts.mts.selector ----
"""Which source words a summary keeps, and how long it is. Trained jointly with the decoder; not in the paper.

Its targets come from the labels alone, so any trainer that fine-tunes the decoder fine-tunes it too.
"""

import torch
from torch import Tensor, nn


TYPICAL_LOG_LENGTH = 3.7
LENGTH_WEIGHT = 0.05


class Selector(nn.Module):
    def __init__(self, config: MTSConfig) -> None:
        super().__init__()
        self.config = config
        size, width = config.hidden_size, config.hidden_size // 2
        self.from_word = nn.Linear(size, width)
        self.from_counts = nn.Linear(FEATURES, width, bias=False)
        self.from_event = nn.Linear(size + config.key_size, width, bias=False)
        self.from_timeline = nn.Linear(2 * size, width, bias=False)
        self.output = nn.Linear(width, ORDERS)
        self.length = nn.Linear(2 * size + 1, 1)

    def forward(self, source: Source) -> tuple[Tensor, Tensor]:
        """Return logits (N,ORDERS) and the logarithm of each summary's length in tokens (B)."""
        layout = source.layout
        events = unpack(source.events, layout.event_mask)
        whole = torch.cat([events[:, 0], events.sum(1) / layout.event_mask.sum(1, keepdim=True)], 1)
        around = self.from_event(torch.cat([source.events, source.time_keys], 1))
        around = around + self.from_timeline(whole).index_select(0, layout.timeline)
        assert source.features is not None
        hidden = self.from_word(source.words) + self.from_counts(source.features.to(source.words.dtype))
        logits = self.output((hidden + around.index_select(0, layout.token_event)).relu())
        size = log_size(layout)[:, None].to(whole.dtype)
        return logits, self.length(torch.cat([whole, size], 1)).squeeze(1) + TYPICAL_LOG_LENGTH

    def summed_loss(self, source: Source, labels: Tensor) -> Tensor:
        """Each timeline's mean loss times its number of labels, so that it adds up as the decoder's loss does."""
        logits, log_length = self(source)
        mask, lengths = source.layout.token_mask, (labels >= 0).sum(1)
        kept = source.ngrams_in(labels, self.config.vocab_size)
        losses = nn.functional.binary_cross_entropy_with_logits(logits.float(), kept, reduction="none")
        words = unpack(losses.mean(1), mask).sum(1) / mask.sum(1)
        return ((words + LENGTH_WEIGHT * (log_length - lengths.clamp(min=1).log()) ** 2) * lengths).sum()


# ---- modeling_mts.mts.modeling ----
"""MTS as a transformers model."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from transformers import initialization
from transformers.utils import ModelOutput


# Stands in for -inf outside generation, where Trainer's own label smoothing averages over every column.
UNOWNED_SLOT = -25.0
# nu starts near 0.98. Near 0, the model could learn to read its own batch through the global value.
KEEP_GATE_BIAS = 4.0
NO_LABELS = (
    "training without labels leaves the selector, and so grounded decoding, untrained: "
    "use config.label_smoothing instead of Trainer's label_smoothing_factor"
)


@dataclass
class MTSOutput(ModelOutput):
    """Attributes:
    logits: log P (B,T,V+slots), already normalised. None in training with labels, where only the loss is built.
    word_attention, event_attention, time_attention: alpha (B,T,S), beta and pi (B,T,E); a title is event 0.
    copy_gate: p_gen (B,T), the share left to the vocabulary. These four need `output_attentions=True`.
    cross_attentions: the same four as a tuple, which `generate()` collects for each step.
    """

    loss: Tensor | None = None
    logits: Tensor | None = None
    cache: MTSCache | None = None
    word_attention: Tensor | None = None
    event_attention: Tensor | None = None
    time_attention: Tensor | None = None
    copy_gate: Tensor | None = None
    cross_attentions: tuple[Tensor | None, ...] | None = None
    decoder_attentions: None = None
    decoder_hidden_states: None = None


class MTSForConditionalGeneration(CheckpointModel):
    config: MTSConfig
    config_class = MTSConfig
    _tied_weights_keys = {"head.vocabulary.weight": "encoder.embeddings.weight"}

    def __init__(self, config: MTSConfig) -> None:
        super().__init__(config)
        self.encoder = MTSEncoder(config)
        self.decoder = MTSDecoder(config)
        self.head = CopyHead(config)
        self.selector = Selector(config) if config.use_selector else None
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        for name, weight in module.named_parameters(recurse=False):
            if self.config.init_range:
                initialization.uniform_(weight, -self.config.init_range, self.config.init_range)
            elif isinstance(module, nn.Embedding | FirstState):
                initialization.normal_(weight, std=0.15)
            elif name.startswith("bias"):
                initialization.zeros_(weight)
            else:
                initialization.normal_(weight, std=weight.shape[1] ** -0.5)
        if isinstance(module, TimeEventMemory) and self.config.use_global_value:
            initialization.normal_(module.global_values, std=self.config.init_range or 0.15)
            initialization.constant_(module.keep_gate.bias, KEEP_GATE_BIAS)

    def get_input_embeddings(self) -> nn.Embedding:
        return self.encoder.embeddings

    def get_output_embeddings(self) -> nn.Linear:
        return self.head.vocabulary

    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        decoder_input_ids: Tensor | None = None,
        labels: Tensor | None = None,
        encoder_outputs: MTSEncoderOutput | None = None,
        cache: MTSCache | None = None,
        use_cache: bool | None = None,
        output_attentions: bool | None = None,
        num_items_in_batch: Tensor | int | None = None,
        **kwargs: Any,
    ) -> MTSOutput:
        """Run the decoder over `decoder_input_ids` (or the shifted `labels`), going on from `cache` if there is one.

        With `encoder_outputs`, the decoder may have K consecutive rows for each timeline.
        """
        if decoder_input_ids is None:
            decoder_input_ids = self.prepare_decoder_input_ids_from_labels(labels)
        if labels is not None:
            labels = labels.masked_fill(labels == self.config.pad_token_id, -100)
        if self.training and labels is not None and input_ids is not None and not output_attentions:
            loss = self._training_loss(input_ids, attention_mask, decoder_input_ids, labels)
            return MTSOutput(loss=loss / self.loss_divisor(labels, num_items_in_batch))

        if self.training and labels is None and encoder_outputs is None and self.selector is not None:
            warnings.warn(NO_LABELS, stacklevel=2)
        source = (encoder_outputs or self.encoder(input_ids, attention_mask)).source
        ids = decoder_input_ids.unflatten(0, (len(source.ids), -1))
        cache = cache or self.decoder.start(source, ids.shape[1])
        steps, narrow, gate = self.decode_steps(cache, ids, alpha=bool(output_attentions))
        logits = self.head.log_probs(narrow, gate, steps.copy_weights, source.ids).flatten(0, 1)
        if encoder_outputs is None and self.config.copy_slots:
            logits = logits.masked_fill(logits.isneginf(), UNOWNED_SLOT)
        fields: dict[str, Any] = {"logits": logits, "cache": cache if use_cache else None}
        if labels is not None:
            loss = self._summed_loss(source, steps, narrow, gate, labels)
            fields["loss"] = loss / self.loss_divisor(labels, num_items_in_batch)
        if output_attentions:
            maps = steps.word_attention, steps.event_attention, steps.time_attention, gate.sigmoid().squeeze(-1)
            flat = tuple(None if x is None else x.flatten(0, 1) for x in maps)
            names = "word_attention", "event_attention", "time_attention", "copy_gate", "cross_attentions"
            fields.update(zip(names, (*flat, flat), strict=True))
        return MTSOutput(**fields)

    def summarize(
        self, tokenizer: Any, timelines: Sequence[Any], sentences: int | None = None, words: int | None = None
    ) -> list[dict[str, Any]]:
        """Grounded decoding of timelines whose events are in order, to at most so many sentences or words.

        Returns `summary_text` for each, and `sentences` with the `text` and the cited `events` of each sentence.
        """
        encoded = [tokenizer.encode_timeline(timeline) for timeline in timelines]
        return [
            {
                "summary_text": join_sentences([sentence.text for sentence in summary]),
                "sentences": [{"text": sentence.text, "events": sentence.events} for sentence in summary],
            }
            for summary in grounded_summaries(self, tokenizer, encoded, sentences, words)
        ]

    def grounded(self, tokenizer: Any, sentences: int | None = None, words: int | None = None) -> Callable[..., Tensor]:
        """Grounded decoding as the `custom_generate` of `generate()`, `trainer.evaluate()` or `trainer.predict()`."""
        return grounded_generation(tokenizer, sentences, words)

    def decode_steps(
        self, cache: MTSCache, ids: Tensor, active: list[int] | None = None, alpha: bool = False
    ) -> tuple[Step, Tensor, Tensor]:
        embedded = self.encoder.embed(ids)
        steps = self.decoder(cache, ids, embedded, active, alpha)
        return steps, *self.head(steps, cache.readable, embedded)

    def _training_loss(self, input_ids: Tensor, mask: Tensor | None, decoder_ids: Tensor, labels: Tensor) -> Tensor:
        """Sort by target length, so that each step can leave out the timelines whose summary has ended."""
        positions = torch.arange(1, labels.shape[1] + 1, device=labels.device)
        lengths, order = ((labels >= 0) * positions).amax(1).clamp(min=1).sort(descending=True, stable=True)
        active = [n for n in (lengths >= positions[:, None]).sum(1).tolist() if n]
        source = self.encoder(input_ids[order], None if mask is None else mask[order]).source
        decoded = self.decode_steps(self.decoder.start(source, 1), decoder_ids[order, None, : len(active)], active)
        return self._summed_loss(source, *decoded, labels[order, : len(active)])

    def _summed_loss(self, source: Source, steps: Step, narrow: Tensor, gate: Tensor, labels: Tensor) -> Tensor:
        if self.config.label_smoothing:
            loss = self.head.smoothed_loss(self.head.log_probs(narrow, gate, steps.copy_weights, source.ids), labels)
        else:
            loss = self.head.summed_loss(narrow, gate, steps.copy_weights, source.ids, labels)
        if steps.overlap is not None:
            loss = loss + self.config.coverage_weight * (steps.overlap[:, 0, :, 0] * (labels >= 0)).sum()
        if self.selector is not None:
            loss = loss + self.config.selector_weight * self.selector.summed_loss(source, labels)
        return loss
