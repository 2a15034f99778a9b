"""As much of the Hub's API as uploading and downloading need, served from memory on loopback."""

import base64
import hashlib
import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

API = re.compile(r"/api/(?:models|datasets)/([^/]+/[^/]+)(?:/([\w-]+)/[^/]+/?(.*))?")
FILE = re.compile(r"(?:/datasets)?/([^/]+/[^/]+)/resolve/[^/]+/(.+)")
COMMIT = "c" * 40


def digest(content):
    return hashlib.sha1(content).hexdigest()


class Hub(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, body, status=200, **headers):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        if span := re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", "")):
            body, status = body[int(span[1]) : int(span[2] or len(body)) + 1], 206
        self.send_response(status)
        for name, value in (
            {"Content_Length": len(body), "ETag": digest(body), "X_Repo_Commit": COMMIT} | headers
        ).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def entries(self, repository):
        files = self.server.repositories[repository]
        folders = {name.rpartition("/")[0] for name in files} - {""}
        listed = [
            {"type": "file", "path": name, "size": len(data), "oid": digest(data)} for name, data in files.items()
        ]
        return listed + [{"type": "directory", "path": name, "oid": COMMIT} for name in folders]

    def do_GET(self):
        path, repositories = unquote(urlsplit(self.path).path), self.server.repositories
        file, api = FILE.fullmatch(path), API.fullmatch(path)
        if file and file[2] in repositories.get(file[1], {}):
            self.reply(repositories[file[1]][file[2]])
        elif api and api[1] in repositories and api[2] == "tree":
            deep = "recursive=true" in self.path.lower()
            inside = [one for one in self.entries(api[1]) if one["path"].startswith(api[3] + "/" * bool(api[3]))]
            self.reply([one for one in inside if deep or one["path"].rpartition("/")[0] == api[3]])
        elif api and api[1] in repositories:
            self.reply(
                {"id": api[1], "sha": COMMIT, "siblings": [{"rfilename": name} for name in repositories[api[1]]]}
            )
        else:
            self.reply({}, 404, X_Error_Code="EntryNotFound")

    do_HEAD = do_GET

    def do_POST(self):
        body, api = self.rfile.read(int(self.headers["Content-Length"])), API.fullmatch(urlsplit(self.path).path)
        if self.path == "/api/repos/create":
            asked = json.loads(body)
            name = f"{asked['organization']}/{asked['name']}"
            self.server.repositories.setdefault(name, {})
            self.reply({"url": f"{self.server.url}/{'datasets/' * (asked.get('type') == 'dataset')}{name}"})
        elif api and api[2] == "preupload":
            self.reply(
                {
                    "files": [
                        {"path": one["path"], "uploadMode": "regular", "shouldIgnore": False}
                        for one in json.loads(body)["files"]
                    ]
                }
            )
        elif api and api[2] == "commit":
            files = [line["value"] for line in map(json.loads, body.splitlines()) if line["key"] == "file"]
            self.server.repositories[api[1]].update({one["path"]: base64.b64decode(one["content"]) for one in files})
            self.reply({"commitUrl": f"{self.server.url}/{api[1]}/commit/{COMMIT}", "commitOid": COMMIT})
        elif api and api[2] == "paths-info":
            self.reply([one for one in self.entries(api[1]) if one["path"] in unquote(body.decode())])
        else:
            self.reply({})


@contextmanager
def serve(home):
    """Yield the repositories, and the environment that points a fresh process at them and at nothing else."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.repositories, server.url = {}, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        environment = {"HF_ENDPOINT": server.url, "HF_HOME": str(home), "HF_TOKEN": "test", "NO_PROXY": "127.0.0.1"}
        yield (
            server.repositories,
            environment | {"HF_HUB_DISABLE_XET": "1", "HF_HUB_OFFLINE": "0", "HF_UPDATE_DOWNLOAD_COUNTS": "0"},
        )
        server.shutdown()
