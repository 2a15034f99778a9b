"""How a person comes into a summary. The writer's answers are given."""

import pytest

from modeling_mts.summarize.excerpts import excerpts_of
from modeling_mts.summarize.naming import Names
from modeling_mts.summarize.roles import Roles

from .test_writing import answering, scribe, scripted


def with_roles(events, text, answer, written="", title="", is_person=True):
    excerpts = excerpts_of([("", one) for one in [*events, "Ek wins."]])
    return Roles(title, excerpts, answering(answer, is_person)).introduced(text, written, excerpts[-1])[0]


@pytest.mark.parametrize(
    ("event", "answer", "role"),
    [
        ("Tenant Maja Ek sues.", "tenant", "tenant "),
        ("The yard's owner, Maja Ek, sues.", "the yard's owner", "the yard's owner "),
        ("Maja Ek, a 19-year-old pilot, sues.", "pilot", "pilot "),
        ("He confesses, saying pilot Maja Ek paid.", "pilot", ""),
        ("Maja Ek, a retired pilot from Sund, sues.", "a pilot", "retired pilot "),
        ("Police arrest former mayor Maja Ek.", "mayor", "former mayor "),
        ("His carer, Maja Ek, sues.", "his carer", "carer "),
        ("Police arrest suspected spy Maja Ek.", "spy", "suspected spy "),
        ("They expose fake doctor Maja Ek.", "doctor", "fake doctor "),
        ('He curses "the traitor Maja Ek".', "the traitor", ""),
        ("President Maja Ek sues.", "president", "President "),
        ("Fisheries Minister Maja Ek sues.", "fisheries minister", "Fisheries Minister "),
        ("They meet with Dr. Maja Ek.", "Dr.", "Dr. "),
        ("Under new coach Maja Ek they lose.", "new coach", "coach "),
        ("After the storm, Maja Ek sues.", "a sailor", ""),
        ("Lind married Maja Ek.", "Lind married", ""),
        ("It is run by pilots Maja Ek and Bo Kask.", "pilots", ""),
        ("Maja Ek, the head of the guard, sues.", "head", ""),
    ],
)
def test_a_role_is_the_whole_phrase_beside_the_name_that_the_writer_points_to(event, answer, role):
    assert with_roles([event], "In May, Maja Ek won.", answer) == f"In May, {role}Maja Ek won."


@pytest.mark.parametrize(
    "text",
    [
        "In May, nurse Maja Ek won.",
        "Senator Maja Ek won.",
        "Maja Ek, a nurse, won.",
        "The ferry was named Maja Ek.",
        "The tenant and Maja Ek won.",
        'It said "we thank you and Maja Ek".',
    ],
)
def test_a_name_that_is_described_or_quoted_gets_no_role(text):
    assert with_roles(["Tenant Maja Ek sues."], text, "tenant") == text


@pytest.mark.parametrize("known", [{"written": "Ek sued."}, {"title": "Maja Ek"}, {"is_person": False}])
def test_only_a_person_who_is_new_to_the_reader_gets_a_role(known):
    assert with_roles(["Tenant Maja Ek sues."], "Maja Ek won.", "tenant") == "Tenant Maja Ek won."
    assert with_roles(["Tenant Maja Ek sues."], "Maja Ek won.", "tenant", **known) == "Maja Ek won."


def test_a_role_is_the_last_one_given_before_the_event():
    events = ["Mayor Maja Ek resigns.", "Former mayor Maja Ek sues.", "Ek wins.", "Deputy mayor Maja Ek dies."]
    excerpts, drafter = excerpts_of([("", one) for one in events]), scripted("Ek won.")
    drafter.asker = answering("mayor")
    [sentence] = scribe(drafter, excerpts).write([(excerpts[2],)], [None])
    assert sentence.text == "Former mayor Maja Ek won." and sentence.told == [2] and 1 in sentence.events


@pytest.mark.parametrize(
    ("first", "year", "role"),
    [
        ("Mayor Maja Ek sues.", 2001, "Mayor "),
        ("Mayor Maja Ek resigns.", 2001, ""),
        ("Mayor Maja Ek sues.", 2009, ""),
        ("Novelist Maja Ek sues.", 2009, "Novelist "),
    ],
)
def test_a_role_that_may_have_ended_is_left_off(first, year, role):
    excerpts = excerpts_of([("In 2001", first), (f"In {year}", "Ek wins.")])
    roles = Roles("", excerpts, answering(first.split()[0]))
    assert roles.introduced("Maja Ek won.", "", excerpts[1])[0] == f"{role}Maja Ek won."


@pytest.mark.parametrize(
    ("events", "is_person", "name"),
    [
        (["Maja Ek joins."], True, "Maja Ek"),
        (["Bo Ek hires Maja Ek."], True, "Maja Ek"),
        (["Maja Ek joins."], False, "Maja"),
        (["Maja Ek joins.", "Maja Kask joins."], True, "Maja"),
        (["Maja joins.", "Maja Ek joins."], True, "Maja"),
        (["Maja II is crowned."], True, "Maja"),
    ],
)
def test_a_first_name_is_made_whole_if_one_person_has_it(events, is_person, name):
    names = Names(excerpts_of([("", one) for one in events]), answering(is_person=is_person))
    assert names.introduced("Maja won, and Maja left.", "")[0] == f"{name} won, and Maja left."


@pytest.mark.parametrize(("is_person", "name"), [(True, "Maja Ekland"), (False, "Ekland")])
def test_only_a_persons_last_name_is_made_whole(is_person, name):
    names = Names(excerpts_of([("", "She writes to Maja Ekland.")]), answering(is_person=is_person))
    assert names.introduced("She visited Ekland.", "")[0] == f"She visited {name}."
