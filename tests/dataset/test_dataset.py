import json
import lzma

import pytest
from datasets import Dataset, load_dataset

from modeling_mts.dataset.articles import Article
from modeling_mts.dataset.rule import title_split, to_timeline
from modeling_mts.dataset.wiki_timelines import WikiTimelines

from ..conftest import run_python
from ..training.test_training import SMALL, write_lines

PAGE = """Ada Marie Lind (born 1950) is a Norwegian engineer. She founded the Orla yard in 1980 \
and sold the yard in 2004, after it had built forty ferries. She won 3 medals.
Career.
Lind trained as an engineer in 1972. She liked the work. In 2004 she sold the yard, which had built forty ferries.
She founded the Orla yard in 1980, beside the old harbour. It built 2000 boats. Lind retired in 2010.
References.
A book about her was printed in 1999 and again later on."""
PAGES = [{"id": str(i), "title": f"Ada Lind {'I' * i} (engineer)", "text": PAGE} for i in range(1, 30)]


def test_a_page_gives_sorted_events_and_only_the_supported_summary():
    _, row = next(filter(None, (to_timeline(Article(**page), "en") for page in PAGES)))
    assert [event["date"] for event in row["events"]] == ["1972", "1980", "2004", "2010"]
    assert row["events"][0]["text"] == "Lind trained as an engineer in 1972. She liked the work."
    assert row["summary"] == (
        "Ada Lind is an engineer. She founded the Orla yard in 1980 and sold the yard in 2004, "
        "after it had built forty ferries."
    )


def test_chinese_is_simplified_and_cut_by_clause():
    text = "青嶼燈塔於1921年建成，是著名的旅遊勝地，1988年改為自動運作。\n歷史.\n"
    text += "1921年，青嶼燈塔建成。1941年，燈塔被炸毀。1948年，燈塔重建。1988年，燈塔改為自動運作。"
    found = (to_timeline(Article("1", f"青嶼燈塔{i}", text), "zh") for i in range(9))
    assert next(filter(None, found))[1]["summary"] == "青屿灯塔于1921年建成，1988年改为自动运作。"


def test_the_split_goes_by_the_hash_of_the_title():
    assert int("a9993e364706816aba3e25717850c26c9cd0d89d", 16) % 100 == 17  # SHA-1 of "abc"
    assert (title_split("ABC", "en"), title_split("ABC", "zh")) == (None, "test")


def rows_of(splits):
    return {name: sorted(rows, key=lambda row: row["id"]) for name, rows in splits.items()}


@pytest.mark.parametrize("form", ["doc", "json", "parquet"])
def test_each_form_of_text_builds_the_same_parquet_as_the_builder(form, mts, tmp_path):
    (source := tmp_path / "text").mkdir()
    if form == "doc":
        docs = (
            f'<doc id="{page["id"]}" url="" title="{page["title"]}">\n{page["title"]}\n\n{PAGE}\n</doc>\n'
            for page in PAGES
        )
        (source / "wiki_00.xz").write_bytes(lzma.compress("".join(docs).encode()))
    elif form == "json":
        write_lines(source / "wiki_00", PAGES)
    else:
        Dataset.from_list(PAGES).to_parquet(source / "train.parquet")
    assert mts("dataset", source, "--output", tmp_path / "out").code == 0
    builder = WikiTimelines(config_name="en", data_dir=str(source), cache_dir=str(tmp_path / "cache"))
    builder.download_and_prepare()
    built = rows_of(load_dataset(str(tmp_path / "out"), "en", cache_dir=str(tmp_path / "cache")))
    assert built == rows_of(builder.as_dataset())
    assert len(built["train"]) == sum(
        title_split(page["title"].removesuffix(" (engineer)"), "en") == "train" for page in PAGES
    )


def test_a_pushed_dataset_loads_and_streams_into_training(hub, tmp_path):
    write_lines(tmp_path / "wiki_00", PAGES)
    program = f"""
from datasets import load_dataset
from modeling_mts.cli import main
assert main(["dataset", "wiki_00", "--output", "built", "--push", "org/timelines"]) == 0
print(load_dataset("org/timelines", "en")["train"][0]["events"][0]["date"])
command = "train hf:org/timelines --stream --max-steps 2 --validation-share 0 --output model"
assert main(command.split() + {SMALL}) == 0
"""
    assert run_python("-c", program, cwd=tmp_path, **hub[1]).endswith("1972\n")
    assert (tmp_path / "model/model.safetensors").exists()


def test_the_loader_reads_the_papers_corpus(tmp_path):
    (tmp_path / "corpus").mkdir()
    for name in ("train", "dev"):
        (tmp_path / f"corpus/{name}.json").write_text(
            json.dumps({"document": ["1990 年 出道", "随后 获奖"], "summ": "歌手 。"})
        )
    builder = WikiTimelines(config_name="paper", data_dir=str(tmp_path / "corpus"), cache_dir=str(tmp_path / "cache"))
    builder.download_and_prepare()
    row = builder.as_dataset()["validation"][0]
    assert ([event["text"] for event in row["events"]], row["summary"]) == (["1990 年 出道", "随后 获奖"], "歌手 。")


def test_text_that_is_not_wikipedia_gets_a_message(mts, tmp_path):
    (tmp_path / "notes.txt").write_text("Just notes.")
    assert "notes.txt: row 1: neither" in mts("dataset", tmp_path / "notes.txt", "--output", tmp_path / "out").err
