"""What columns are usually called."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..dates.labels import whole_date
from ..options import ReadOptions

DATES = (
    "date datetime timestamp when eventdate startdate start dates ts createdat created occurredat eventtime "
    "dateandtime starttime from day year years month period time datum fecha 日期 时间 時間 年份 年月 年"
).split()
YEARS, MONTHS, DAYS = ["year", "年", "年份"], ["month", "月", "月份"], ["day", "日"]
TIMES = "time starttime 时间 時間".split()
ENDS = "end enddate endtime endyear to until 结束时间 结束日期".split()
HEADLINES = "headline title heading subject topic task milestone name 标题 標題 主题".split()
TEXTS = (
    "event eventname what whathappened activity action text description desc eventdescription message msg content body "
    "entry events sentence changes 事件 事项 事項 内容 內容 描述"
).split()
NOTES = "details detail note notes comment comments remarks points 说明 备注".split()
DETAILS = (
    "owner assignee who author user actor status state resolution outcome result level severity 负责人 状态".split()
)
VERSIONS = "version release 版本 版本号".split()
SUMMARIES = "summary reference 摘要".split()
TITLES = "title 标题 標題".split()
GROUPS = "timeline timelineid".split()
OUR_OWN = "row sources".split()  # in what `mts events` and `mts timeline` print
MACHINERY = re.compile(
    r"(?:^|[\W_])(?:id|uu?id|guid|key|no|url|uri|href|link|image|img|photo|icon|colou?r|media|slug|class|css|hash|sha"
    r"|video|audio|timezone|tz|序号|编号|链接|图片)s?(?:$|[\W_])|(?-i:[a-z](?:Id|ID|Url|URL|Zone)$)|^#$",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def simple_name(cell: str) -> str:
    """Make "Event_Date (UTC)" and "event date" the same name."""
    return re.sub(r"[(（].*[)）]|\s(?:utc|gmt)\s*$|[\W_]", "", cell[:100].lower())


def is_header(cells: Sequence[str], options: ReadOptions) -> bool:
    short = [cell for cell in cells if 0 < len(cell) < 100]
    names = set(map(simple_name, short))
    if asked := options.text_column or options.date_column:
        return simple_name(asked) in names
    return bool(names & {*DATES, *HEADLINES, *TEXTS, *NOTES, "summary"}) and not any(map(whole_date, short))
