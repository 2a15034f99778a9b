"""Input past a limit is refused, and nothing in a file is run or fetched."""

import bz2
import gzip

import pytest

from modeling_mts import InputError

from .reading import read
from .writers import docx, paragraph, zipped

ALIASES = "a0: &a0 [x, x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i},' * 9}]\n" for i in range(12))
TOO_MUCH = {
    "newlines.txt.gz": lambda: gzip.compress(b"\n" * (1 << 20)) * 1024,
    "commas.csv": lambda: b"," * (60 << 20),
    "lists.json": lambda: b"[" + b"[]," * (20 << 20) + b"[]]",
    "deep.json": lambda: '{"events":' * 500 + "[]" + "}" * 500,
    "deep.yml": lambda: "[" * 5000 + "]" * 5000,
    "aliases.yml": lambda: ALIASES + "events: *a12\n",
    "tags.html": lambda: "<ul>" + "<li>a" * 600_000,
    "large.docx": lambda: zipped({"word/document.xml": b" " * (257 << 20)}),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much_is_refused(name):
    with pytest.raises(InputError, match="limit"):
        read(name, TOO_MUCH[name]())


@pytest.mark.parametrize("level", [1, 9])
def test_bzip2_is_read_at_any_level(level):
    assert read("a.bz2", bz2.compress(b"1921: It opened.", level)).pairs == [("1921", "It opened.")]


def test_a_yaml_tag_is_not_run(tmp_path):
    read("a.yml", f"- date: 1921\n  text: It opened.\n  note: !!python/object/apply:os.mkdir ['{tmp_path}/made']\n")
    assert not any(tmp_path.iterdir())


def test_a_documents_entity_reads_no_file(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    prolog = f'<!DOCTYPE d [<!ENTITY e SYSTEM "file://{tmp_path}/private.txt">]>'
    content = docx(paragraph("1921: It opened. HERE").replace("HERE", "&e;"), prolog=prolog)
    with pytest.raises(InputError, match="defines entities") as refusal:
        read("a.docx", content)
    assert "private" not in str(refusal.value)
