"""An article from each dict, pair or string. Its date stays as written."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from ...errors import InputError
from ...timeline.dates.labels import whole_date
from ...timeline.entries import clean
from ...timeline.formats.pandas_json import as_records
from ...timeline.markup import HAS_HTML, parse_html, plain
from ...timeline.objects import is_frame
from ...timeline.tables import names
from ...timeline.tables.cells import cell_text, is_date
from ..article import Article
from .collecting import warn_of
from .options import MAX_ARTICLES, ArticleOptions
from .pages import page_text
from .paragraphs import paragraphs

Name = TypeVar("Name")
Value = TypeVar("Value")
Item = tuple[int, object]  # a row's number, and its value
PUBLISHED = (
    "published publishedat publisheddate publishedon publishedtime publishdate publishtime publicationdate pubdate "
    "pubtime datepublished datepublish articlepublishedtime 发布时间 发布日期 發布時間 發佈時間 发表时间"
).split()
DATES = [*PUBLISHED, *(name for name in names.DATES if name not in ("from", "years", *names.YEARS, *names.MONTHS))]
TEXTS = "text body content article articletext articlebody fulltext maintext contenttext contenthtml story 正文".split()
TEXTS += [*names.TEXTS, "summary", "abstract", "摘要"]
TITLES, URLS = [*names.TITLES, "headline"], "url link weburl 链接 网址".split()


def column(header: Iterable[Name], usual: Sequence[str], asked: str | None = None) -> Name | None:
    """Return the name that was asked for, or else the first of the usual ones, as the header spells it."""
    spelled = {names.simple_name(str(name)): name for name in header}
    return next((spelled[name] for name in ([names.simple_name(asked)] if asked else usual) if name in spelled), None)


def field(fields: Mapping[Name, Value], usual: Sequence[str], asked: str | None = None) -> Value | None:
    name = column(fields, usual, asked)
    return None if name is None else fields[name]


def items_of(value: object) -> Iterable[Item]:
    """Number the articles of a list or a table, or of the one list that a feed wraps."""
    if is_frame(value):
        top = value.head(MAX_ARTICLES + 1)
        return enumerate(top.reset_index(drop=top.index.dtype.kind == "i").to_dict("records"), 1)
    if isinstance(value, Mapping):
        lists = [one for one in value.values() if isinstance(one, list) and one and _is_article(one[0])]
        return enumerate(lists[0] if len(lists) == 1 else as_records(value) or [value], 1)
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise InputError(f"cannot read articles from a value of type {type(value).__name__}")
    return enumerate([value] if _is_dated_text(value) else value, 1)


def _is_dated_text(value: object) -> bool:
    if not isinstance(value, list | tuple) or len(value) != 2:
        return False
    return isinstance(value[1], str) and bool(whole_date(cell_text(value[0])))


def _is_article(value: object) -> bool:
    return isinstance(value, Mapping) and bool(column(value, TEXTS) and column(value, DATES))


def read_records(items: Iterable[Item], options: ArticleOptions) -> Iterator[Article]:
    """A row may lack a column, but some row must have it."""
    seen: dict[object, object] = {}
    for row, item in items:
        fields = _fields(row, item, options)
        seen |= fields
        date, title, url = (
            clean(plain(cell_text(field(fields, usual, asked))))
            for usual, asked in ((DATES, options.date_column), (TITLES, None), (URLS, None))
        )
        text = _text(field(fields, TEXTS, options.text_column))
        yield Article(date, text, f"row {row}", title or None, url or None)
    columns = f"the columns are {', '.join(map(str, seen))[:300]}"
    for asked in filter(None, (options.text_column, options.date_column)):
        if seen and not column(seen, [], asked):
            raise InputError(f"there is no column {asked!r}; {columns}")
    if seen and not column(seen, TEXTS, options.text_column):
        raise InputError(f"there is no column with the articles' text: name it with --text-column; {columns}")
    if not column(seen, DATES, options.date_column):
        dated = [str(name) for name, value in seen.items() if is_date(cell_text(value))]
        warn_of("the articles are undated; if a column says when they were published, pass --date-column", dated)


def _fields(row: int, item: object, options: ArticleOptions) -> Mapping[object, object]:
    item = vars(item) if isinstance(item, Article) else item
    if isinstance(item, Mapping):
        return item
    pair = (None, item) if isinstance(item, str | None) else item
    if not (isinstance(pair, list | tuple) and len(pair) == 2):
        raise InputError(f"row {row}: an article is a record, a (date, text) pair or a text, not {repr(item)[:60]}")
    return {options.date_column or "date": pair[0], options.text_column or "text": pair[1]}


def _text(value: object) -> str:
    """A list holds paragraphs, and a feed's text is often HTML."""
    is_list = isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0
    text = "\n\n".join(map(cell_text, value)) if is_list and isinstance(value, Iterable) else cell_text(value)
    is_html = "<" in text and HAS_HTML.search(text)
    if is_html and not any(tag in text.lower() for tag in ("<p", "<br", "<div")):  # so its lines are its paragraphs
        text = text.replace("\n", "<br>")
    lines = page_text(parse_html(text)) if is_html else map(plain, text.splitlines())
    return "\n".join(paragraphs(lines))
