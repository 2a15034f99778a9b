"""Would a writer serve Chinese better than quoting? python -m benchmarks.chinese_writer OWN MORE TIMELINES.jsonl OUTPUT

The writer is the copying decoder of mts-zh, which was trained on Wikipedia timelines, over the states of the encoder of
mts-zh-base. It is tuned on the labels' sentences, then tells what the default tells. A sentence that fails the check
gives way to a quote. OUTPUT gets its summaries, for the reading audit.
"""

import json
import random
import sys
from pathlib import Path

import torch
from tqdm import tqdm

from modeling_mts import pipeline
from modeling_mts.hub.loading import load_model
from modeling_mts.summarize.brief import Brief
from modeling_mts.summarize.check import doubts_about
from modeling_mts.summarize.check.claims import Draft
from modeling_mts.summarize.grouping import groups_of
from modeling_mts.summarize.weighing import Sifter
from modeling_mts.training.labelled import labelled_rows, lesson_of, read_rows

EPOCHS, BATCH, RATE = 5, 24, 2e-3
SEARCH = dict(num_beams=4, num_return_sequences=4, min_new_tokens=6, max_new_tokens=80, length_penalty=1.0)


class ChineseWriter(torch.nn.Module):
    def __init__(self, encoder):
        super().__init__()
        self.model, self.tokenizer = load_model("mts-zh")
        self.model.planner = self.model.selector = None
        self.encode = lambda text: _states_by_character(encoder, text)
        self.bridge = torch.nn.Linear(encoder.backbone_config.hidden_size, self.model.config.embedding_size, bias=False)
        torch.nn.init.zeros_(self.bridge.weight)
        self.model.encoder.lstm.register_forward_pre_hook(self._add_states)

    def _add_states(self, _, arguments):
        inputs, layout = arguments
        added = self.bridge(torch.nn.functional.dropout(self.states.float(), 0.2, self.training))
        return inputs + torch.nn.functional.pad(added, (0, inputs.shape[1] - added.shape[1])), layout

    def source(self, title, excerpts):
        """The ids, and the encoder's state for each."""
        encoded = self.tokenizer.encode_timeline([f"{one.date}，{one.text}".lstrip("，") for one in excerpts], title)
        states = torch.zeros(len(encoded.ids), self.bridge.in_features, dtype=torch.half)
        for event in encoded.events:
            places = [min(start, len(event.text) - 1) for start, _ in event.offsets]
            states[event.start : event.start + len(places)] = self.encode(event.text)[places]
        return encoded.ids, states

    def learn(self, pairs):
        dice, optimizer = random.Random(0), torch.optim.AdamW(self.train().parameters(), RATE)
        pairs = sorted(pairs, key=lambda pair: -len(pair[1]))  # the order in which the model reads a batch
        batches = [pairs[start : start + BATCH] for start in range(0, len(pairs), BATCH)]
        steps = [batch for _ in range(EPOCHS) for batch in dice.sample(batches, len(batches))]
        for step, batch in enumerate(tqdm(steps, mininterval=30)):
            optimizer.param_groups[0]["lr"] = RATE * min((step + 1) / 20, 1 - step / len(steps))
            ids, labels = (self._padded(rows) for rows in zip(*((one[0], label) for one, label in batch), strict=True))
            self.states = torch.cat([one[1] for one, _ in batch])
            self.model(ids, labels=labels).loss.backward()
            torch.nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
        self.eval()

    def drafts(self, title, excerpts):
        ids, self.states = self.source(title, excerpts)
        return self.tokenizer.batch_decode(self.model.generate(self._padded([ids]), **SEARCH), skip_special_tokens=True)

    def _padded(self, rows):
        return self.tokenizer.pad({"input_ids": list(rows)}, return_tensors="pt")["input_ids"]


@torch.no_grad()
def _states_by_character(encoder, text):
    pieces = encoder.tokenizer(text, return_offsets_mapping=True, truncation=True, return_tensors="pt")
    states = encoder.backbone(pieces["input_ids"]).last_hidden_state[0]
    by_character = torch.zeros(len(text), states.shape[1])
    for state, (start, end) in zip(states, pieces["offset_mapping"][0].tolist(), strict=True):
        by_character[start:end] = state
    return by_character


def sentence_pairs(writer, rows):
    for lesson in tqdm([lesson_of(row, apart=True) for row in rows], mininterval=30):
        for i, (sentence, cited) in enumerate(zip(lesson.sentences, lesson.citations, strict=True)):
            excerpts = sorted([*cited.told, *cited.background], key=lambda one: one.number)
            yield writer.source("" if i else lesson.title, excerpts), writer.tokenizer.encode_summary(sentence.text)


@torch.no_grad()
def rewritten(writer, sifter, row, quotes):
    lesson, quote_of = lesson_of(row, apart=True), {}
    for quote in quotes:
        own = (one for one in lesson.excerpts if one.event in quote["events"] and one not in quote_of)
        quote_of[max(own, key=lambda one: sum(stem in quote["text"] for stem in one.stems))] = quote
    told, sentences = sorted(quote_of, key=lambda one: one.number), []
    joins = sifter.memory.joins(sifter.remember(lesson.title, lesson.excerpts), [one.number for one in told])
    for group in groups_of(told, joins.tolist(), None):
        brief = Brief(lesson.title, [one["text"] for one in sentences], group, [])
        drafts = writer.drafts("" if sentences else lesson.title, group)
        text = next((one for one in drafts if not doubts_about(Draft(one, brief), True)), None)
        sentences += [{"text": text, "events": [one.event for one in group]}] if text else map(quote_of.get, group)
    return {"summary": "".join(one["text"] for one in sentences), "sentences": sentences}


def main(own, more, timelines, output):
    torch.manual_seed(0)
    summarize = pipeline(model="mts-zh-base")
    writer, sifter = ChineseWriter(summarize.model.encoder), Sifter(summarize.model.encoder, summarize.model.sifter)
    writer.learn(sentence_pairs(writer, [row for rows in labelled_rows(own, more, "zh") for row in rows]))
    pairs = zip(read_rows(timelines), summarize(timelines), strict=True)
    results = (rewritten(writer, sifter, row, quoted["sentences"]) for row, quoted in pairs)
    output.write_text("".join(json.dumps(one, ensure_ascii=False) + "\n" for one in results), "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
