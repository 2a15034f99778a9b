"""Labels that point into their timelines, and the steps that learn from tellings and slips."""

import json
from functools import partial
from pathlib import Path

import pytest
import torch

from modeling_mts.hub.loading import load_model
from modeling_mts.summarize.check.entailment import judgement_of
from modeling_mts.text.stems import content_stems
from modeling_mts.training.labelled import lesson_of, read_rows
from modeling_mts.training.retelling import parts_that_retell, prepared, proofreading_loss, retelling_loss
from modeling_mts.training.stages import Schedule, train_stage
from modeling_mts.training.tellings import read_slips, read_tellings

OWN = Path(__file__).parents[2] / "data" / "labelled"
ROW = {
    "title": "Orla yard",
    "events": [
        {"date": "2001", "text": "Ada Lind founds a yard. It has two slips."},
        {"date": "2009", "text": "She sells the ferry."},
    ],
}


@pytest.fixture
def telling(tmp_path):
    sentence = {"text": "{0:0-8} of {title:0-4} sold {1:10-19} in 2009.", "tells": [[1, 0]], "names": [[0, 24]]}
    (tmp_path / "tellings.jsonl").write_text(json.dumps({"timeline": "a", "sentences": [sentence]}))
    return next(read_tellings(tmp_path / "tellings.jsonl", {"a": lesson_of(ROW)}))


def test_a_telling_takes_the_words_that_it_points_at(telling):
    [(told, text)] = telling.said
    assert text == "Ada Lind of Orla sold the ferry in 2009."
    assert [one.event for one in (*told, *telling.lenders)] == [1, 0]


@pytest.mark.parametrize(("apart", "facts", "groups"), [(True, [[1, 2]], [[0], [1]]), (False, [[0, 1]], [[0]])])
def test_picks_hold_however_the_events_are_cut(apart, facts, groups):
    lesson = lesson_of(ROW | {"picks": {"key": [[[0, 24], [1, 0]]], "also": [[0, 0]]}}, apart)
    assert (lesson.facts, lesson.groups) == (facts, groups)


def test_kept_states_give_the_encoders_loss_and_train_only_the_decoder(telling, tiny_base_folder, tmp_path):
    model = load_model(tiny_base_folder, int8=False)[0]
    networks = model.networks()
    example = prepared(networks, telling, tmp_path / "states")
    loss = retelling_loss(networks, example)
    assert loss.item() == pytest.approx(networks.writer(example.source, example.turns)[0].item(), rel=1e-3)
    loss.backward()
    learning = {one for one in model.parameters() if one.grad is not None and torch.any(one.grad)}
    assert learning and learning <= set(parts_that_retell(networks).parameters())


def test_a_slip_and_its_true_twin_teach_the_proofreader_to_tell_them_apart(tiny_base_folder, tmp_path):
    slip = {"timeline": "a", "tells": [1, 0], "true": "She sold {1:10-19}.", "false": "The ferry sold {title:0-4}."}
    (tmp_path / "slips.jsonl").write_text(json.dumps(slip))
    lesson = lesson_of(ROW | {"sentences": [{"text": "Ada Lind founded a yard.", "events": [0]}]})
    pair = list(read_slips(tmp_path / "slips.jsonl", {"a": lesson}))
    assert [(one.text, one.is_sound) for one in pair] == [
        ("She sold the ferry.", True),
        ("The ferry sold Orla.", False),
    ]
    assert pair[0].brief.written == ["Ada Lind founded a yard."]
    networks = load_model(tiny_base_folder, int8=False)[0].networks()
    ready = [prepared(networks, one, tmp_path / "states") for one in pair]
    loss_of = partial(proofreading_loss, networks)
    train_stage(networks.proofreader, [ready] * 200, loss_of, Schedule(0.01, 0), tmp_path / "state.pt")
    with torch.no_grad():
        true, false = (judgement_of(networks.writer, networks.proofreader, one.question).soundness for one in ready)
    assert true > 0 > false


def test_our_tellings_still_point_at_the_events_that_they_tell(tmp_path):
    rows = {row["id"]: row for row in read_rows(OWN / "en" / "crises.jsonl")}
    ours = [json.dumps(row) for row in read_rows(OWN / "tellings.jsonl") if row["timeline"] in rows]
    (tmp_path / "ours.jsonl").write_text("\n".join(ours))
    tellings = read_tellings(tmp_path / "ours.jsonl", {name: lesson_of(row) for name, row in rows.items()})
    shared = [len(one.stems & content_stems(text)) for each in tellings for told, text in each.said for one in told]
    assert len(shared) > 300 and sum(count >= 2 for count in shared) > 0.97 * len(shared)
