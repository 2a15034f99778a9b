import random

import evaluate
import pytest
from pytest import approx
from rouge_score.rouge_scorer import RougeScorer

from modeling_mts import metric_path
from modeling_mts.metrics.baselines import text_rank
from modeling_mts.metrics.comparison import estimates
from modeling_mts.metrics.dated import timeline_scores
from modeling_mts.metrics.faithfulness import faithfulness_counts
from modeling_mts.metrics.rouge import rouge_scores


def test_rouge_agrees_with_rouge_score():
    dice, words = random.Random(0), "The ships ship sailed sailing, to Oslo's 1,200 harbours. was a".split()
    for _ in range(200):
        ours, theirs = (" ".join(dice.choices(words, k=dice.randrange(30))) for _ in range(2))
        expected = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=True).score(theirs, ours)
        assert rouge_scores(ours, theirs) == {name: approx(tuple(score)) for name, score in expected.items()}


def test_chinese_is_scored_by_character_or_by_word():
    assert rouge_scores("北京大学", "北京大学")["rouge2"].f1 == 1
    assert rouge_scores("我们喜欢北京", "他们喜欢北京")["rouge1"].f1 == approx(5 / 6)
    assert rouge_scores("我们喜欢北京", "他们喜欢北京", chinese="word")["rouge1"].f1 == approx(2 / 3)


def test_duc_recall_reads_75_bytes_and_pools_references():
    assert rouge_scores("ship " + "x" * 70 + " sank", ["ship sank", "a ship is lost"], max_bytes=75)[
        "rouge1"
    ].recall == approx(2 / 6)


def test_empty_and_very_long_texts_get_a_score():
    long = " ".join(f"w{i % 997}" for i in range(30_000))
    assert rouge_scores("", "")["rougeL"].f1 == 0 and rouge_scores(long, long)["rougeL"].f1 == 1
    assert faithfulness_counts("", [])["copied"] == (0, 0) and faithfulness_counts(long, [long])["repeats"] == (1, 1)
    assert {
        score.f1
        for pair in [({}, [{"2020": "a b"}]), ({"2020": "a b"}, [{}])]
        for score in timeline_scores(*pair).values()
    } == {0}


EVENTS = [
    "In 1990 Ada Lind founded the Orla yard with 12 welders.",
    "In 2004 a storm wrecked the dry dock and two cranes.",
]


@pytest.mark.parametrize(
    ("summary", "fault", "expected"),
    [
        ("Lind hired 13 welders.", "invented_number", (1, 1)),
        ("The yard was founded by Eva Lind.", "invented_name", (1, 1)),
        ("In 1990 a storm wrecked the dock.", "misdated", (1, 1)),
        ("A storm came in 2004. Lind founded it in 1990.", "in_order", (0, 1)),
        ("A storm wrecked the dry dock. A storm wrecked the dry dock.", "repeats", (1, 1)),
        (EVENTS[1], "copied", (1, 1)),
    ],
)
def test_each_fault_is_caught_and_a_true_summary_is_not(summary, fault, expected):
    assert faithfulness_counts(summary, EVENTS)[fault] == expected
    held, chances = faithfulness_counts("In 1990 Lind founded the yard. In 2004 a storm wrecked the dock.", EVENTS)[
        fault
    ]
    assert chances > 0 and held == (chances if fault == "in_order" else 0)


def test_timeline_metrics_on_a_case_worked_out_on_paper():
    """Hits between days: 1 for the 1st and 1st (w = 1), 2 for the 2nd and 1st (1/2), 1 for the 2nd and 5th (1/4)."""
    ours, theirs = {"2020-01-01": "a x", "2020-01-02": "b c d"}, {"2020-01-01": "a b c", "2020-01-05": "d e f"}
    scores = timeline_scores(ours, [theirs], normalize=False)
    assert scores["date"].f1 == 0.5
    assert scores["concat_rouge1"][:2] == approx((4 / 5, 4 / 6))
    assert scores["concat_rouge2"][:2] == approx((2 / 4, 2 / 5))
    assert scores["agreement_rouge1"][:2] == approx((1 / 5, 1 / 6))
    assert scores["align_rouge1"][:2] == scores["align+_rouge1"][:2] == approx((1.25 / 5, 1.25 / 6))
    assert scores["align+m1_rouge1"][:2] == approx((2 / 5, 1.25 / 6))


def test_align_plus_lets_content_outweigh_distance_and_takes_months():
    scores = timeline_scores({"2020-01-02": "a b"}, [{"2020-01-01": "x y", "2020-01-05": "a b"}], normalize=False)
    assert (scores["align_rouge1"].precision, scores["align+_rouge1"].precision) == (0, 0.25)
    for day, weight in [("2020-02-29", 1), ("2020-03-02", 1 / 3)]:
        assert timeline_scores({"2020-02": "ship"}, [{day: "the ships"}])["align_rouge1"].f1 == approx(weight)


def test_the_evaluate_modules_work_offline():
    def compute(name, **inputs):
        return evaluate.load(metric_path(name)).compute(**inputs)

    assert compute("rouge", predictions=["北京", ""], references=["北京", "a"])["rouge1"] == 0.5
    assert (
        compute("rouge", predictions=["a"], references=[["a b", "a c"]], measure="recall", max_bytes=75)["rouge1"]
        == 0.5
    )
    assert compute("faithfulness", predictions=["It had 13 welders."], references=[EVENTS])["invented_number"] == 1
    timeline = [{"date": "2020", "text": "Ship sank"}]
    assert compute("timeline", predictions=[timeline], references=[[timeline]])["align+m1_rouge2"] == 1


def test_the_interval_of_a_share_is_near_the_normal_one():
    value, low, high = estimates([{"repeats": (i % 2, 1)} for i in range(400)])["repeats"]
    assert (value, low, high) == approx((0.5, 0.451, 0.549), abs=0.01)


def test_text_rank_picks_the_sentence_that_links_the_others():
    assert text_rank(["ships sail", "cats sleep", "ships carry cats home", "home fires"], 1) == [
        "ships carry cats home"
    ]


def test_a_sentence_that_opens_with_capitals_invents_no_name():
    assert faithfulness_counts("HMS Orla sank.", ["HMS Orla sank."])["invented_name"] == (0, 1)
