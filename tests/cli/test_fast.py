"""`mts summarize --fast` loads only the parts of a model that quote."""

import json

import pytest

from modeling_mts import MTSTokenizer, read_timelines
from modeling_mts.hub.finding import SHIPPED
from mts_tokenization.stored_encoder import StoredEncoder

from ..conftest import EXAMPLES, run_python

UNUSED = "transformers huggingface_hub datasets scipy sympy onnxruntime lemminflect nltk opencc jinja2 lxml".split()
PROGRAM = f"""
import sys
from modeling_mts.cli import main
for form in ("text", "markdown", "timeline", "csv", "json"):
    assert main(["summarize", *sys.argv[1:], "--fast", "--format", form]) == 0
assert not (imported := [name for name in {UNUSED} if name in sys.modules]), imported
"""


@pytest.mark.parametrize("options", [{}, {"since": "1900", "focus": "storm", "words": 30}])
@pytest.mark.filterwarnings("ignore:there is no model for this language")
def test_it_imports_no_transformers_and_answers_as_the_whole_model_does(summarizer, tmp_path, options):
    timelines = [next(read_timelines(EXAMPLES / name)).to_dict() for name in ("lighthouse.csv", "teahouse.md")]
    timelines.append({"events": [{"date": "1950", "text": "Маяк был построен на острове."}]})
    file = tmp_path / "timelines.jsonl"
    file.write_text("".join(json.dumps(one) + "\n" for one in timelines))
    printed = run_python("-c", PROGRAM, file, *(f"--{name}={value}" for name, value in options.items()))
    expected = [
        {name: one[name] for name in ("id", "title", "model", "sentences")} | {"summary": one["summary_text"]}
        for one in summarizer(file, **options)
    ]
    assert [json.loads(line) for line in printed.splitlines()[-3:]] == expected
    assert [one["model"] for one in expected] == ["mts-en", "mts-zh", "mts-en"]


@pytest.mark.parametrize("name", ["mts-en", "mts-zh", "abs-en"])
def test_the_stored_encoder_reads_as_the_tokenizer_does(name):
    timeline = {"title": "<title>", "events": [{"date": "1950-03", "text": "Zyxwv painted a <sep> sign </s> 红色."}]}
    whole, stored = MTSTokenizer.from_pretrained(SHIPPED / name), StoredEncoder(SHIPPED / name)
    assert stored.encode_timeline(timeline) == whole.encode_timeline(timeline)
