"""The article in a web page, and what the page says about it."""

import re
from typing import TYPE_CHECKING

from ...timeline.documents.blocks import SENTENCE_END
from ...timeline.entries import clean, unwrap
from ...timeline.formats.html_furniture import strip_furniture
from ...timeline.markup import BREAK, text_of
from ...timeline.options import ReadOptions
from ...timeline.reading import Reading

if TYPE_CHECKING:
    from lxml.html import HtmlElement

LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')  # found in broken JSON-LD too, which is common
AROUND = "//aside|//button|//*[@hidden]|//header[not(ancestor::article or ancestor::main or .//h1)]"
AROUND_NAME = re.compile(
    r"(?i)(?:^|\s)(?:site-|page-)?(?:footer|nav|navbar|menu|sidebar|related|comments|share|cookie)(?:[\s_-]|$)"
)


def page_fields(root: "HtmlElement") -> dict[str, str]:
    """What the head says, under names such as "article:published_time". Call it before `main_part`."""
    fields = {"title": root.findtext("head/title") or ""}
    for tag in reversed(root.xpath("//meta[@content]|//*[@itemprop and (@content or @datetime)]")):
        name = tag.get("property") or tag.get("itemprop") or tag.get("name") or ""
        fields[re.sub(r"(?i)^(?:og:|dc(?:terms)?\.)", "", name)] = tag.get("content") or tag.get("datetime") or ""
    linked = LINKED_DATE.findall(" ".join(root.xpath("//script[@type='application/ld+json']/text()")))
    url = str(root.xpath("string(//link[@rel='canonical']/@href)")) or fields.get("url", "")
    return fields | {"url": url} | ({"datePublished": linked[0]} if linked else {})


def main_part(root: "HtmlElement") -> "HtmlElement":
    """Drop what stands around the article. Whatever holds most of the page's text stays, by any name."""
    strip_furniture(root, Reading(ReadOptions()))
    most = _size(root) / 2
    named = [one for one in root.iterdescendants() if AROUND_NAME.search(f"{one.get('class', '')} {one.get('id', '')}")]
    for element in dict.fromkeys([*root.xpath(AROUND), *named]):
        if _size(element) <= most and element.getparent() is not None:
            element.drop_tree()
    most = _size(root) / 2
    return [root, *(one for one in root.iter("main", "article") if _size(one) > most)][-1]


def _size(element: "HtmlElement") -> int:
    return len("".join(element.text_content().split()))


def page_times(part: "HtmlElement") -> list[str]:
    """A <time> inside a sentence dates an event, and not the article."""
    times = [one for one in part.iter("time") if not SENTENCE_END.search(clean(text_of(one.getparent())))]
    times += [one for one in part.xpath("(.|./body|.//article|.//div)/time") if not (one.tail or "").strip()]
    times.sort(key=lambda one: bool(re.search("(?i)updated|modified", f"{one.values()}")))
    return [one.get("datetime") or text_of(one) for one in times]


def page_text(part: "HtmlElement") -> list[str]:
    """A line for each <br>, and a blank one between blocks."""
    for footer in part.findall(".//footer"):
        footer.drop_tree()
    return [unwrap(re.sub(r"[ \t]*\n\s*", "\n", line.strip())) for line in text_of(part).split(BREAK)]
