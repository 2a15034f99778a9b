"""`mts serve` in a process of its own, on a free port."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from typing import NamedTuple

from ..conftest import ROOT


class Answer(NamedTuple):
    status: int
    body: object


class Server(NamedTuple):
    port: int
    process: subprocess.Popen

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def ask(self, path, body=None, **headers):
        """A dict goes as JSON, and anything else as it is."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            sent = json.dumps(body) if isinstance(body, dict) else body
            connection.request("GET" if body is None else "POST", path, sent, headers)
            response = connection.getresponse()
            is_json = response.getheader("content-type") == "application/json"
            return Answer(response.status, json.load(response) if is_json else response.read().decode())

    def stop(self):
        """Press Ctrl-C, and return all that it has printed since its address."""
        self.process.send_signal(signal.SIGINT)
        return self.process.communicate(timeout=60)[0]


@contextmanager
def running(folder, *flags, **environment):
    command = [sys.executable, "-m", "modeling_mts", "serve", "--port", "0", *flags]
    environment = os.environ | {"OMP_NUM_THREADS": "1", "PYTHONPATH": str(ROOT)} | environment
    pipes = dict(stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    with subprocess.Popen(command, cwd=folder, env=environment, preexec_fn=heed_ctrl_c, **pipes) as process:
        try:
            greeting = process.stdout.readline()
            found = re.search(r"http://127\.0\.0\.1:(\d+)", greeting)
            assert found, greeting
            yield Server(int(found[1]), process)
        finally:
            process.kill()
