"""The words of the live page's forms, in English and Chinese."""

from ..report.labels import Label

LABELS = {
    "source": Label("Your timeline", "你的时间线"),
    "pitch": Label("A summary you can vouch for", "句句有出处的摘要"),
    "invitation": Label(
        "Paste dated events, or drop a file anywhere: a table, a log, notes or a document. Nothing is stored.",
        "粘贴带日期的事件，或把文件拖到页面上：表格、日志、笔记、文档均可。不会保存任何内容。",
    ),
    "example": Label(
        "1921: The ferry began to run.\n2015-06-01: The ferry switched to batteries, halving its costs.",
        "1921年：渡轮开始运营。\n2015年6月1日：渡轮改用电池，成本减半。",
    ),
    "summarize": Label("Summarize", "生成摘要"),
    "choose_file": Label("Choose a file", "选择文件"),
    "choose_articles": Label("Build from articles", "从报道生成时间线"),
    "entries": Label("Entries, from articles", "从报道生成的事件数"),
    "building": Label("Building the timeline…", "正在生成时间线…"),
    "download_sources": Label("Download timeline with sources", "下载带出处的时间线"),
    "file": Label("Reading {} instead of the text. Remove", "正在使用文件 {}，而非上面的文字。移除"),
    "reading_options": Label("How to read it", "读取方式"),
    "title": Label("Title", "标题"),
    "day_first": Label("03/04/2021 is", "03/04/2021 表示"),
    "automatic": Label("automatic", "自动判断"),
    "in_april": Label("3 April", "4月3日"),
    "in_march": Label("March 4", "3月4日"),
    "first_year": Label("First year", "起始年份"),
    "layout": Label("Layout", "格式"),
    "table": Label("table", "表格"),
    "json": Label("JSON", "JSON"),
    "lines": Label("lines", "每行一个事件"),
    "prose": Label("prose", "文章"),
    "encoding": Label("File’s encoding", "文件编码"),
    "sheet": Label("Sheet", "工作表"),
    "date_column": Label("Date column", "日期列"),
    "text_column": Label("Text column", "内容列"),
    "group_by": Label("Group by", "分组列"),
    "timeline": Label("Timeline", "时间线"),
    "length": Label("Length", "长度"),
    "unit": Label("Unit", "单位"),
    "sentences": Label("sentences", "句"),
    "words": Label("words", "字"),
    "focus": Label("Focus", "侧重"),
    "since": Label("Since", "起始日期"),
    "until": Label("Until", "截止日期"),
    "quote": Label("Quote only", "只摘原文"),
    "fast": Label("Fast model", "快速模型"),
    "update": Label("Update", "更新"),
    "reading": Label("Reading…", "正在读取…"),
    "writing": Label("Writing the summary…", "正在生成摘要…"),
    "checking": Label("Checking…", "正在检查…"),
    "loading": Label("Loading the model…", "正在加载模型…"),
    "downloading": Label(
        "Downloading the model, this once: {} MB so far. “Fast model” needs no download.",
        "首次使用，正在下载模型：已下载 {} MB。“快速模型”无需下载。",
    ),
    "nothing": Label("Paste some text, or choose a file.", "请粘贴文字或选择文件。"),
    "one_file": Label("Drop one file at a time.", "一次只能拖入一个文件。"),
    "unreadable": Label(
        "The file cannot be read. If it has changed, choose it again.", "无法读取文件。如有改动，请重新选择。"
    ),
    "unreachable": Label(
        "The server does not answer. Is mts serve still running?", "服务器没有响应，mts serve 还在运行吗？"
    ),
    "set_aside": Label(
        "No sentence tells the same events now, so your edit is set aside: {}",
        "现在没有句子对应同样的事件，你的修改暂未采用：{}",
    ),
}
