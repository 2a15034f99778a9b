"""What a grounded summary promises, for trained, random and whole-word checkpoints alike."""

import random
import re

import pytest
import torch

from modeling_mts import MTSConfig, MTSForConditionalGeneration
from modeling_mts.hub.loading import load_model
from modeling_mts.text.months import MONTHS
from modeling_mts.text.words import words_of
from mts_tokenization import train_tokenizer

from ...conftest import EXAMPLES

SUBJECTS = ["Ada Lind", "The Orla Trust", "Bo van Dijk", "The council"]
CLAIMS = [
    "bought {n} ships from Vestvik Marine, which doubled the fleet",
    "did not sign the {n} contracts until the strike ended",
    "allegedly hid {n} crates in Sund, where police later searched",
    "opened {n} shops in the north and hired a new manager",
    "sold {n} paintings to a dealer, which the family denied",
]
FILLER = "red blue green old new small large quiet busy cold".split()


def made_up_events(count, seed=0):
    dice = random.Random(seed)
    texts = [
        f"{dice.choice(SUBJECTS)} {dice.choice(CLAIMS).format(n=f'{3000 + i} {dice.choice(FILLER)}')}."
        for i in range(count)
    ]
    return [{"date": f"{1900 + i // 12}-{i % 12 + 1:02}", "text": text} for i, text in enumerate(texts)]


@pytest.fixture(scope="module", params=["shipped", "random", "paper"])
def checkpoint(request):
    if request.param == "shipped":
        return load_model("mts-en")
    torch.manual_seed(0)
    paper = request.param == "paper"
    tokenizer = train_tokenizer([*CLAIMS, "The end."], 300, "words" if paper else "subwords", copy_slots=100)
    sizes = {"vocab_size": len(tokenizer) + tokenizer.copy_slots, "copy_slots": tokenizer.copy_slots, "hidden_size": 16}
    model = MTSForConditionalGeneration(MTSConfig(**sizes, use_selector=not paper, fixed_events=8 if paper else None))
    model.generation_config.max_new_tokens = 10
    return model.eval(), tokenizer


@pytest.mark.parametrize("seed", range(8))
def test_each_sentence_is_its_own_events_words_with_its_date_and_its_qualifiers(checkpoint, seed):
    model, tokenizer = checkpoint
    events = made_up_events(1 + 3 * seed, seed)
    (summary,) = model.summarize(tokenizer, [events])
    cited = [sentence["events"][0] for sentence in summary["sentences"]]
    assert cited and cited == sorted(set(cited))
    for sentence, i in zip(summary["sentences"], cited, strict=True):
        month, year, said = re.fullmatch(r"In ([A-Z][a-z]+)? ?(\d+)?, (.*\.)", sentence["text"]).groups()
        assert year in (None, events[i]["date"][:4]) and month in (None, MONTHS[i % 12])
        assert events[i]["text"].lower().startswith(said[:-1].lower()) and str(3000 + i) in said
        assert {"not", "until", "allegedly", "denied"} & set(words_of(events[i]["text"])) <= set(words_of(said))


def test_generate_can_be_grounded_and_is_stock_otherwise(checkpoint):
    model, tokenizer = checkpoint
    timelines = [made_up_events(1), [{"date": "1999", "text": "The Målfrid sank."}]]
    batch = tokenizer(timelines, padding=True, return_tensors="pt")
    grounded = model.generate(**batch, custom_generate=model.grounded(tokenizer))
    assert tokenizer.batch_decode(grounded, True, source=timelines)[1] == "In 1999, the Målfrid sank."
    assert model.generate(**batch).tolist() != grounded.tolist()


def test_the_turning_point_of_a_long_story_is_found(summarizer):
    events = [(str(1000 + i), f"The minutes of meeting {i} were filed with the clerk.") for i in range(1000)]
    events[617] = ("1617", "A fire destroyed the town hall, killing 40 people.")
    assert 618 in summarizer(events)[0]["rows"]


def test_the_user_sets_the_length_and_every_event_can_be_chosen(summarizer):
    def summary(**length):
        return summarizer(EXAMPLES / "lighthouse.csv", **length)[0]

    assert [len(summary(sentences=n)["sentences"]) for n in (1, 2, 5)] == [1, 2, 5]
    assert summary(sentences=50)["rows"] == list(range(2, 12))
    assert all(n * 0.5 < len(summary(words=n)["summary_text"].split()) <= n for n in (15, 40, 90))
    with pytest.warns(UserWarning, match="cannot be told truly"):
        assert len(summary(words=2)["sentences"]) == 1


def test_an_incident_gives_what_broke_why_and_what_fixed_it(summarizer):
    assert {2, 5, 6} <= set(summarizer(EXAMPLES / "outage.log")[0]["rows"])


def test_a_pronoun_is_never_parted_from_its_person(summarizer):
    events = [
        "1990: Ada Lind founded the yard.",
        "1995: Eva Berg joined as a welder.",
        "1999: She was jailed for fraud.",
        "2004: Ada Lind retired.",
    ]
    for count in (1, 2, 3):
        rows = summarizer(events, sentences=count, title="Ada Lind")[0]["rows"]
        assert rows and (3 not in rows or 2 in rows)
    for count in (2, 3):
        assert {2, 3} <= set(summarizer(events, sentences=count, title="Ada Lind", keep="jailed")[0]["rows"])
    assert "In 1999, she was jailed" in summarizer(events, sentences=4, title="Ada Lind")[0]["summary_text"]


def test_the_title_names_its_person_once(summarizer):
    events = ["In 1990, she founded a yard.", "In 1995, she built her first ferry.", "In 2004, she retired."]
    text = summarizer(events, title="Ada Lind", sentences=3)[0]["summary_text"]
    assert text == "In 1990, Ada Lind founded a yard. In 1995, she built her first ferry. In 2004, she retired."


@pytest.mark.parametrize(
    ("title", "label"), [("Orla Mill", "Orla Mill: "), ("Sund Council", ""), ("The 1990 Season", ""), (None, "")]
)
def test_a_summary_says_what_it_is_about(summarizer, title, label):
    text = "Sund Council bought the site in 1990."
    assert summarizer([text], title=title)[0]["summary_text"] == label + text


def test_a_repeated_event_is_said_once(summarizer):
    assert (
        len(
            summarizer([f"{year}: The harbour froze over for the winter." for year in range(1900, 1920)])[0][
                "sentences"
            ]
        )
        == 1
    )


@pytest.mark.parametrize(
    "text", ["The mayor took bribes. She denies it.", "A blog claimed the following. The mayor took bribes."]
)
def test_a_claim_stays_with_the_sentence_that_qualifies_it(summarizer, text):
    assert summarizer([text], sentences=1)[0]["summary_text"] == text


@pytest.mark.parametrize(
    "text", ["May resigned.", "Ahmed quits.", "Bill left.", "United won the cup.", "iOS app shipped."]
)
def test_a_date_before_a_name_leaves_the_name_alone(summarizer, text):
    assert summarizer([("2001", text)])[0]["summary_text"] == f"In 2001, {text}"


def test_a_verb_that_keeps_its_capital_follows_a_colon(summarizer):
    assert summarizer([("2001", "Joined Norvik.")])[0]["summary_text"] == "In 2001: Joined Norvik."


def test_a_machine_log_gives_its_error_and_its_cause(summarizer):
    lines = [
        "INFO api started",
        "ERROR db gave no reply",
        "INFO on-call paged",
        "INFO found leaked handles",
        "INFO pool emptied",
    ]
    log = "\n".join(f"2023-06-01T10:0{i}:00Z {line}" for i, line in enumerate(lines))
    assert {2, 4} <= set(summarizer(log, sentences=3)[0]["rows"])
