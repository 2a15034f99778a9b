"""The words of HTML and Markdown, without their tags. No link is followed and no script is run."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING

from ..errors import InputError
from .limits import MAX_TAGS, check_count

if TYPE_CHECKING:
    from lxml.html import HtmlElement
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

BREAK = "\x0b"  # stands for <br>, since a newline in HTML is only a space
BLOCK_TAGS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form
    h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table tbody td tfoot th thead tr ul""".split()
)
SILENT_TAGS = frozenset("script style iframe object svg template noscript del s strike".split())
TEXT_TAGS = "a abbr b blockquote br cite code del div em font h[1-6] i img ins kbd li mark ol p s small span".split()
TEXT_TAGS += "strike strong sub sup time u ul audio video".split()
TEXT_TAG = re.compile(rf"</?(?:{'|'.join(TEXT_TAGS)})(?:\s[^<>]*)?/?>|<!--", re.IGNORECASE)
KNOWN_TAGS = [*TEXT_TAGS, *BLOCK_TAGS, *SILENT_TAGS, "picture", "source", "track"]
UNKNOWN_TAG = re.compile(rf"<(?!/?(?:{'|'.join(KNOWN_TAGS)})[\s/>]|!--)", re.IGNORECASE)
HAS_HTML = re.compile(rf"</(?:{'|'.join(TEXT_TAGS)}|iframe)>|<(?:br|p|img\s[^<>]*)\s?/?>", re.IGNORECASE)
QUOTES_CODE = re.compile(r"</?script\b|<\w[^<>]{0,300}\son\w+\s?=", re.IGNORECASE)  # as an incident's log may
HAS_MARKDOWN = re.compile(r"\]\([^\s()]*[/.#][^\s()]*[)\s]|\*\*\S[^*]{0,300}\*\*")
ENTITY = re.compile(r"&(?:#x?[\da-fA-F]{1,6}|[a-zA-Z]{2,8});")
STRAY_STARS = re.compile(r"\*\*(?=[^\x00-\x7f])|(?<=[^\x00-\x7f])\*\*|^\*\*(?=\d)")
ADDRESS = re.compile(r"https?://(?:www\.)?([\w.-]*\w)(?:[!-'*-~]*(?:\([!-'*-~]*\)|[\w/=]))*", re.ASCII)
MOST_MARKS_IN_A_PARAGRAPH = 10_000


def plain(text: str) -> str:
    """Return a cell's text without markup, if it plainly has some. `List<String>` and 2*3*4 stay as they are."""
    if "<" in text and QUOTES_CODE.search(text):
        return text
    if "](" in text or "**" in text:
        text = inline_html(text) if HAS_MARKDOWN.search(text) else text
    if "<" in text and HAS_HTML.search(text):
        return text_of(parse_html(f"<div>{UNKNOWN_TAG.sub('&lt;', text)}</div>")).replace(BREAK, " ")
    return ENTITY.sub(lambda found: html.unescape(found[0]), text) if "&" in text else text


def shorten_addresses(text: str) -> str:
    """Of a bare address only the site's name stays, so that its sentence still reads."""
    return ADDRESS.sub(r"\1", text)


def parse_html(text: str) -> "HtmlElement":
    from lxml import etree
    from lxml import html as lxml_html

    check_count(text.count("<"), MAX_TAGS, "tags")
    parser = lxml_html.HTMLParser(encoding="utf-8", no_network=True)
    root = etree.fromstring(text.encode(errors="replace"), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):  # at which the parser drops the rest
        raise InputError("its HTML is nested more than 256 deep, or holds 10 MB of unbroken text, which is the limit")
    return parser.makeelement("html") if root is None else root


def text_of(element: "HtmlElement") -> str:
    if not isinstance(element.tag, str) or element.tag in SILENT_TAGS:
        return ""
    inner = (element.text or "") + "".join(text_of(child) + (child.tail or "") for child in element)
    return BREAK if element.tag == "br" else f"{BREAK}{inner}{BREAK}" if element.tag in BLOCK_TAGS else inner


def inline_html(text: str, definitions: dict[str, object] | None = None) -> str:
    """Render one paragraph of Markdown, given its document's link definitions. Each of its lines stays a line."""
    if not re.search(r"[\\\[*_`<&~]", text):
        return text.replace("\n", "<br>\n")
    check_count(len(re.findall(r"[\[*_`<]", text)), MOST_MARKS_IN_A_PARAGRAPH, "marks of Markdown in one paragraph")
    return "".join(map(_rendered, _inline_parser().parseInline(text, definitions)[0].children or []))


@cache
def _inline_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("strikethrough")


def _rendered(token: "Token") -> str:
    if token.type in ("softbreak", "hardbreak"):
        return "<br>\n"
    if token.type == "html_inline" and TEXT_TAG.match(token.content):
        return token.content
    if token.type == "text" and STRAY_STARS.search(token.content):  # CommonMark leaves those of **标题：**正文 as text
        return html.escape(token.content.replace("**", ""))
    if token.type in ("text", "html_inline", "code_inline"):
        return html.escape(token.content)
    return f"<{'/' * (token.nesting < 0)}{token.tag}>"
