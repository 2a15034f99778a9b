"""The page's own words, in English and Chinese."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from ..summarize.check import DOUBTS
from ..text.chinese_script import to_simplified, to_traditional
from ..text.words import SAMPLED_CHARACTERS, language_of


class Label(NamedTuple):
    english: str
    chinese: str


LABELS = {
    "summary": Label("Summary", "摘要"),
    "timeline": Label("Timeline", "时间线"),
    "timelines": Label("{} timelines", "{} 条时间线"),
    "headlines": Label("Headlines", "标题"),
    "events": Label("Events: {}", "共 {} 个事件"),
    "coverage": Label("Events told: {} of {}", "写入 {} 个事件，共 {} 个"),
    "model": Label("Model: {}", "模型：{}"),
    "focused": Label("Focus: {}", "侧重：{}"),
    "hint": Label("Choose a sentence to see its sources.", "点选一句话，即可查看它的出处。"),
    "entry_hint": Label("Choose an entry to see the sentences that report it.", "点选一个事件，即可查看报道它的原句。"),
    "articles": Label("Articles: {}", "{} 篇报道"),
    "articles_cited": Label("Articles cited: {} of {}", "引用 {} 篇报道，共 {} 篇"),
    "cited": Label("Sources", "出处"),
    "copy": Label("Copy", "复制"),
    "copy_markdown": Label("Copy as Markdown", "复制为 Markdown"),
    "copied": Label("Copied", "已复制"),
    "not_copied": Label("Could not copy", "无法复制"),
    "sentence": Label("Sentence {}", "第 {} 句"),
    "row": Label("Row {}", "第 {} 行"),
    "undated": Label("undated", "无日期"),
    "quoted": Label("quoted", "摘自原文"),
    "written": Label("reworded", "经模型改写"),
    "free": Label("no source; closest event shown", "没有出处，仅显示最接近的事件"),
    "edited": Label("edited by hand", "经手动修改"),
    "sources": Label("from {} events", "来自 {} 个事件"),
    "no_doubts": Label("The word check found nothing wrong.", "字词检查未发现问题。"),
    "no_proof": Label(
        "Dotted words are not in the sentence’s sources. The check compares words, and is not a proof: "
        "read the sources before you vouch for it.",
        "带虚线的字词不在该句的出处里。检查只比对字词，不能证明句子属实，请先对照出处再采用。",
    ),
    "free_warning": Label(
        "This summary was decoded freely, which says false things. Its sentences have no sources. "
        "Do not pass it on as fact.",
        "这份摘要由自由解码生成，会出现不实内容，各句也没有出处。请勿当作事实转发。",
    ),
    "left_out": Label("Left out", "未写入"),
    "left_out_hint": Label("The model would tell these next.", "模型认为其次重要的是这些事件。"),
    "told": Label("told", "已写入"),
    "closest": Label("closest to a sentence", "与某句最接近"),
    "next": Label("important, left out", "重要但未写入"),
    "untold": Label("not told", "未写入"),
    "kept": Label("kept on request", "指定保留"),
    "excluded": Label("excluded on request", "指定排除"),
    "attention": Label("Attention maps, for researchers", "注意力图（供研究者参考）"),
    "attention_hint": Label(
        "These show where the paper’s decoder looks when it is made to read the finished summary. They are not the "
        "sources, and often disagree with them. A row is a sentence, a column is the title or an event (in a long "
        "timeline, several), and the strongest colour is the row’s highest weight.",
        "这些图显示论文中的解码器重读这份摘要时关注的位置。它们不是出处，而且常与出处不一致。"
        "每行是一句话，每列是标题或一个事件（时间线较长时为相邻的几个），颜色最浓处是该行的最大权重。",
    ),
    "time_attention": Label("Time attention, over the timeline memory", "时间注意力：对时间线记忆的权重"),
    "event_attention": Label("Event attention, over the events", "事件注意力：对各个事件的权重"),
    "headline_hint": Label(
        "Each row is a word of the headline. It shows how much the model attended to each word of the sentence.",
        "每行是标题中的一个词，显示模型对原句各词的关注程度。",
    ),
    "keep": Label("Keep", "保留"),
    "drop": Label("Drop", "排除"),
    "edit": Label("Edit", "修改"),
    "undo": Label("Undo edit", "撤销修改"),
    "check": Label("Check and save", "检查并保存"),
    "cancel": Label("Cancel", "取消"),
    "download_markdown": Label("Download Markdown", "下载 Markdown"),
    "download_page": Label("Download page", "下载网页"),
}
CHINESE_DOUBTS = {
    "invents_a_name_or_figure": "句中有出处里没有的名称或数字。",
    "adds_words": "句中有出处里没有的字词。",
    "loses_a_negation": "丢失或添加了否定。",
    "loses_a_doubt": "把可能或计划中的事写成了确定的事。",
    "loses_a_correction": "遗漏了对该说法的更正或限定。",
}
LABELS |= {name: Label(message, CHINESE_DOUBTS.get(name, message)) for name, message in DOUBTS.items()}
LANGUAGES = ("en", "zh-Hans", "zh-Hant")


def language_tag(text: str) -> str:
    """One of `LANGUAGES`, or "", which tells a browser that the language is unknown."""
    language = language_of(text)
    if language != "zh":
        return language or ""
    known = set(text[:SAMPLED_CHARACTERS])
    simplified, traditional = (sum(to(char) != char for char in known) for to in (to_traditional, to_simplified))
    return "zh-Hant" if traditional > simplified else "zh-Hans"


def in_language(labels: Mapping[str, Label], tag: str) -> dict[str, str]:
    if not tag.startswith("zh"):
        return {name: label.english for name, label in labels.items()}
    return {name: to_traditional(one.chinese) if tag == "zh-Hant" else one.chinese for name, one in labels.items()}


@cache
def page_labels(tag: str) -> Mapping[str, str]:
    return in_language(LABELS, tag)
