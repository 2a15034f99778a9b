import gzip
import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from modeling_mts.server.guard import MOST_BYTES

from ..conftest import EXAMPLES

FERRY = [{"date": "1921", "text": "The ferry began to run."}, {"date": "2015", "text": "The ferry went electric."}]


@pytest.mark.parametrize(
    "file, options",
    [
        ("lighthouse.csv", {}),
        ("lighthouse.csv", {"since": 1874, "until": "1988-05", "keep": "fog", "drop": "air raid", "sentences": 3}),
        ("outage.log", {"focus": "certificate", "words": 30}),
        ("teahouse.md", {"sentences": 2}),
    ],
)
def test_it_answers_as_the_command_does(server, mts, file, options):
    timeline = json.loads(mts("events", EXAMPLES / file, "--format", "json").out)
    flags = [part for name, value in options.items() for part in (f"--{name}", value)]
    printed = mts("summarize", EXAMPLES / file, "--fast", "--format", "json", *flags).out
    assert server.ask("/summarize", timeline | options) == (200, json.loads(printed))


def test_events_may_be_text_and_warnings_come_back_each_time(server):
    for _ in range(2):
        answer = server.ask("/summarize", {"events": "1921: The ferry began to run.", "words": 1}).body
        assert answer["sentences"][0]["events"] == [0] and "the summary is longer" in answer["warnings"][0]


@pytest.mark.parametrize(
    "body, cause",
    [
        (b"", "the body: Invalid JSON"),
        (b"\xff\xfe", "the body: Invalid JSON"),
        (b'{"events": ' + b"[" * 5000, "the body: Invalid JSON"),
        (b'{"events": ["\\ud800"]}', "the body: Invalid JSON"),
        ({}, "events: Field required"),
        ({"events": []}, "no events"),
        ({"events": [FERRY, FERRY]}, "several timelines"),
        ({"events": [FERRY[0], 7]}, "row 2"),
        ({"events": FERRY, "sentences": 0}, "sentences: "),
        ({"events": FERRY, "keep": [True]}, "keep: "),
        ({"events": FERRY, "keep": "bridge"}, "keep: no event holds 'bridge'"),
        ({"events": FERRY, "since": "soon"}, "not a clear date"),
        ({"events": FERRY, "free": True, "words": 9}, "free decoding"),
        ({"events": FERRY, "model": "mts-zh"}, "model: there is no such field"),
        ({"events": FERRY, "file": "a.csv"}, "file: there is no such field"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_422_with_the_cause(server, body, cause):
    status, answer = server.ask("/summarize", body)
    assert status == 422 and cause in answer["detail"]


def test_a_path_is_only_text(server):
    path = str(EXAMPLES / "lighthouse.csv")
    status, answer = server.ask("/summarize", {"events": path})
    assert status == 200 and "lighthouse.csv" in answer["summary"] and "Halcyon" not in str(answer)
    status, answer = server.ask(f"/page/read?name={path}", b"It ran.")
    assert status == 200 and [event["text"] for sheet in answer["sheets"] for event in sheet["events"]] == ["It ran."]


@pytest.mark.parametrize("in_chunks", [False, True])
def test_a_body_past_the_limit_gets_413(server, in_chunks):
    body = json.dumps({"events": FERRY}).encode().ljust(MOST_BYTES)
    assert server.ask("/summarize", [body] if in_chunks else body).status == 200
    status, answer = server.ask("/summarize", [body, body] if in_chunks else body + b" ", Connection="close")
    assert status == 413 and "10 MiB" in answer["detail"]


def test_an_upload_that_unpacks_to_too_much_is_refused(server):
    status, answer = server.ask("/page/read", gzip.compress(b'{"events": ["The ferry ran."]}\n' * 5000))
    assert status == 422 and "at most 500 timelines" in answer["detail"]


@pytest.mark.parametrize(
    "headers, status",
    [
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "elsewhere.test"}, 403),
        ({"Host": "localhost.elsewhere.test"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, headers, status):
    assert server.ask("/summarize", {"events": FERRY}, **headers).status == server.ask("/", **headers).status == status


@pytest.mark.parametrize(
    "sheet, edits",
    [
        ({"events": []}, {}),
        ({"events": [{"date": "soon", "text": "It ran.", "row": 1}]}, {}),
        ({"lines": [{"sentence": ["It ran.", [7], "It ran.", []], "origin": "written"}]}, {}),
        ({}, {"3": "It ran."}),
    ],
)
def test_the_page_routes_refuse_state_that_is_not_theirs(server, sheet, edits):
    read = server.ask("/page/read", b"1921: The ferry began to run.").body["sheets"][0]
    assert server.ask("/page/view", {"sheet": read}).status == 200
    assert server.ask("/page/view", {"sheet": read | sheet, "edits": edits}).status == 422


def test_sixteen_clients_each_get_the_answer_they_would_get_alone(server):
    bodies = [
        {"id": i, "events": [*FERRY, {"date": f"{2000 + i}", "text": f"Pier {i} was built."}], "words": 1 + i}
        for i in range(16)
    ]
    alone = [server.ask("/summarize", body) for body in bodies]
    with ThreadPoolExecutor(16) as clients:
        assert list(clients.map(lambda body: server.ask("/summarize", body), bodies * 2)) == alone * 2
    assert {(status, "warnings" in answer) for status, answer in alone} == {(200, True), (200, False)}


def test_openapi_describes_the_routes_for_programs(server):
    described = server.ask("/openapi.json").body
    assert list(described["paths"]) == ["/summarize", "/timeline"]
    operation = described["paths"]["/summarize"]["post"]
    assert set(operation["responses"]) == {"200", "403", "413", "422", "503"}
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    fields = "events title id day_first first_year sentences words since until focus keep drop quote fast free"
    assert set(schema["properties"]) == set(fields.split()) and "$ref" not in json.dumps(schema)


def test_without_the_extra_the_error_names_the_pip_command(mts, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    result = mts("serve")
    assert result.code == 2 and 'pip install "modeling-mts[serve]"' in result.err


def test_a_port_that_is_taken_is_an_error(mts):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = mts("serve", "--port", taken.getsockname()[1])
    assert result.code == 2 and "choose another --host or --port" in result.err
