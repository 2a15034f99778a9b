"""Which of an event's words the page lights."""

from modeling_mts.report.marks import source_runs
from modeling_mts.summarize.sentence import Sentence


def test_a_quote_lights_only_the_name_in_the_event_that_lent_it():
    quote = Sentence("Maja Ek sold the ferry.", [0, 1], "Maja Ek sold the ferry.", [(0, 19)], lenders=[0])
    texts = ["A new pilot, Maja Ek, joins.", "Ek sells the ferry."]
    lit = [[run.text for run in source_runs(i, text, {0: quote}) if run.sentences] for i, text in enumerate(texts)]
    assert lit == [["Maja Ek"], ["Ek sells the ferry."]]
