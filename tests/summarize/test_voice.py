"""Events that speak for their author, or to their reader."""

import pytest

from modeling_mts.summarize.brief import Brief
from modeling_mts.summarize.check import doubts_about
from modeling_mts.summarize.check.claims import Draft
from modeling_mts.summarize.excerpts import excerpts_of
from modeling_mts.summarize.mends import without_guessed_gender
from modeling_mts.text.voice import commands, is_own_voice, pronouns_for_the_author

from .test_writing import scribe, scripted

NOTICES = "Register your heater. Do not leave it on."


def doubts(text, event, others="", written=()):
    brief = Brief("Tansy Road", written, excerpts_of([("In 2023", event)]), [])
    return doubts_about(Draft(text, brief, f"Tansy Road {others} {event}"), is_chinese=False)


@pytest.mark.parametrize(
    "text",
    ["Lucan and I rigged it.", "Casimir turned us down.", "Update - We won.", "Our Leeds shop shut.", "Dad died."],
)
def test_an_author_is_heard(text):
    assert is_own_voice(text)


@pytest.mark.parametrize(
    "text",
    [
        "She starred in My Fair Lady.",
        "My Fair Lady opened.",
        "Charles I was tried.",
        "A phase I trial began on the I-95.",
        "He said “we won”.",
        "The US lost us-east-1.",
    ],
)
def test_a_name_or_a_quotation_is_not_the_author(text):
    assert not is_own_voice(text) and not pronouns_for_the_author(text)


def test_a_retelling_may_keep_the_pronouns_that_mean_others():
    avoided = pronouns_for_the_author("We sold it.")
    assert {"We", "our", "they"} <= set(avoided) and "it" not in avoided


@pytest.mark.parametrize(
    ("text", "whole", "is_command"),
    [
        ("Advisory: do not fly.", "", True),
        ("Request a free cord.", NOTICES, True),
        ("Cut the cord, and you will be refunded.", NOTICES, True),
        ("Please Please Me is released.", NOTICES, False),
        ("Cut the price.", NOTICES, False),
        ("Fix a crash on start.", "Add a flag.", False),
    ],
)
def test_a_bare_verb_commands_only_where_there_is_a_reader(text, whole, is_command):
    assert bool(commands(text, whole)) == is_command


@pytest.mark.parametrize(("others", "is_refused"), [(NOTICES, True), ("Add a flag.", False)])
def test_a_command_is_not_told_as_done(others, is_refused):
    found = doubts("A free cord was requested in 2023.", "Request a free cord.", others)
    assert ("obeys_a_command" in found) == is_refused


@pytest.mark.parametrize(("last", "is_refused"), [("The sellers pulled out.", True), ("The writer made a bid.", False)])
def test_they_are_whoever_was_named_last(last, is_refused):
    found = doubts("They exchanged contracts in 2023.", "We exchanged contracts.", "The sellers pulled out.", (last,))
    assert ("guesses_the_author" in found) == is_refused


def test_we_are_not_whoever_was_named_last():
    last = "The sellers pulled out."
    assert not doubts("In 2023, we exchanged contracts.", "We exchanged contracts.", last + " Then we bid.", (last,))


@pytest.mark.parametrize(("owner", "is_refused"), [("backers'", True), ("team's", False)])
def test_what_is_ours_is_not_theirs(owner, is_refused):
    found = doubts(f"The {owner} factory closed in 2023.", "Our factory closed.", "Backers pledge more.")
    assert ("guesses_the_author" in found) == is_refused


def test_dad_is_the_authors():
    assert "changes_a_pronoun" in doubts("Her dad died in 2023.", "Dad died.", "She married Harold.")
    assert "guesses_the_author" in doubts("He retired in 2023.", "Dad retired.", "He married.", ("Sal married.",))


@pytest.mark.parametrize(
    ("event", "draft"), [("I handed over to Wen.", "I handed over to Wen in 2023."), ("Do not fly.", "Do not fly.")]
)
def test_the_author_speaks_only_in_quotation_marks(event, draft):
    excerpts = excerpts_of([("In 2023", event)])
    [sentence] = scribe(scripted(draft), excerpts).write([tuple(excerpts)], [None])
    assert sentence.text == f"In 2023: “{event}”"


def test_a_style_may_be_in_the_first_person():
    excerpts, draft = excerpts_of([("In 2023", "We sell the ferry.")]), "We sold the ferry in 2023."
    assert scribe(scripted(draft, first_person=True), excerpts).write([tuple(excerpts)], [None])[0].text == draft


@pytest.mark.parametrize(
    ("given", "written", "subject"),
    [
        ("Joined Norvik.", ["Ada Vasquez-Hale was an analyst.", "IV fluids were given."], "Vasquez-Hale"),
        ("Joined Norvik. Her team grew.", ["Ada Lind was an analyst."], "she"),
        ("Joined Norvik.", ["Ada Lind's BSc was in nursing."], "Lind"),
        ("Joined Norvik.", ["The team grew."], "she"),
    ],
)
def test_a_guessed_gender_gives_way_to_the_name(given, written, subject):
    assert without_guessed_gender("In 2014, she joined.", given, written) == f"In 2014, {subject} joined."
