"""A floor under the shipped weights and the plan, on timelines that no model was trained on."""

import pytest

from modeling_mts import pipeline

from .conftest import EXAMPLES

CHOIR = [
    "2011-01: The choir's printer is replaced.",
    "2011-03: Rehearsals move from Tuesdays to Wednesdays.",
    "2011-06: A fire destroys Saint Orla's hall, the home of the Vestvik choir, with all its music.",
    "2011-07: The newsletter goes out a week late.",
    "2011-09: Police say that the fire may have been arson.",
    "2012-01: Tea is now 50p a cup.",
    "2012-02: Investigators rule out arson, and trace the fire to faulty wiring.",
    "2012-08: New folders are ordered.",
    "2014-05: The hall reopens after a £900,000 rebuilding.",
    "2014-06: The car park is repainted.",
]


@pytest.fixture(scope="module")
def default():
    return pipeline()


def test_the_default_tells_the_turning_points_in_its_own_sentences(default):
    (result,) = default(CHOIR)
    told = {event for sentence in result["sentences"] for event in sentence["events"]}
    assert result["model"] == "mts-en-base" and {2, 6, 8} <= told and len(told) <= 6
    assert "destroyed" in result["summary_text"] and "reopened" in result["summary_text"]


def test_the_default_tells_what_broke_and_why(default):
    text = default(EXAMPLES / "outage.log")[0]["summary_text"]
    assert "timing out" in text and "expired certificate" in text and "nightly" not in text


def test_a_focus_works_by_meaning(default):
    (result,) = default(CHOIR, focus="refreshments and drinks", sentences=1, quote=True)
    assert result["sentences"][0]["events"] == [5]
