"""Taking out of a page what a reader would not count as its text."""

import re
from typing import TYPE_CHECKING

from ..markup import SILENT_TAGS
from ..reading import Reading

if TYPE_CHECKING:
    from lxml.html import HtmlElement

KINDS = dict.fromkeys(SILENT_TAGS, "scripts and styles") | dict.fromkeys(["del", "s", "strike"], "struck-out text")
KINDS |= dict.fromkeys(["img", "video", "audio", "svg", "iframe", "object", "figcaption"], "images")
KINDS |= dict.fromkeys(["nav", "select", "textarea"], "navigation")
FURNITURE_CLASS = re.compile(r"(?:^|\s)(?:mw-editsection|reference|navbox|breadcrumbs?|headerlink|sr-only|toc)(?:\s|$)")
MORE = re.compile(r"(?i)\s*(?:(?:read|learn|see|view) more|continue reading|back to top|阅读更多|查看详情)\W*")
REFERENCE = re.compile(r"#\d+|[\da-f]{7,40}")


def strip_furniture(root: "HtmlElement", reading: Reading) -> None:
    for element in list(root.iterdescendants()):
        if element.tag == "a":
            _drop_reference(element)
        if (kind := _kind(element)) and element.getparent() is not None:
            if element.getparent().tag != "head":
                reading.pass_over(kind, [element.sourceline or 1])
            element.drop_tree()
    for head in root.findall("head"):
        head.drop_tree()


def _kind(element: "HtmlElement") -> str | None:
    if not isinstance(element.tag, str):
        return "comments"
    if element.tag == "footer" and next(element.iterancestors("article", "li", "blockquote"), None) is None:
        return "navigation"
    if element.tag in ("ul", "ol", "a") and _is_menu(element):
        return "navigation"
    if element.get("role") == "navigation" or FURNITURE_CLASS.search(element.get("class", "")):
        return "navigation"
    if re.match(r"(?:foot|end)note-", element.get("id", "")):
        return "footnotes"
    return KINDS.get(element.tag)


def _is_menu(element: "HtmlElement") -> bool:
    if element.tag == "a":
        return MORE.fullmatch(element.text_content()) is not None and not (element.tail or "").strip(" .\n\t")
    in_banner = any(one.getparent().tag in ("body", "div") for one in element.iterancestors("header", "aside"))
    return in_banner and not re.search(r"\d{4}", element.text_content())


def _drop_reference(link: "HtmlElement") -> None:
    """A changelog ends its lines with links to a commit or a ticket, in brackets."""
    previous = link.getprevious()
    holder, place = (link.getparent(), "text") if previous is None else (previous, "tail")
    before = getattr(holder, place) or ""
    if before.endswith("(") and (link.tail or "").startswith(")") and REFERENCE.fullmatch(link.text_content()):
        setattr(holder, place, before[:-1].rstrip(" "))
        link.tail = link.tail[1:]
        link.drop_tree()
