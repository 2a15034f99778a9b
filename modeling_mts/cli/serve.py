"""`mts serve`."""

import sys
from argparse import Namespace
from importlib.util import find_spec
from ipaddress import ip_address

from ..errors import InputError


def run(arguments: Namespace) -> None:
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise InputError('the server needs FastAPI and uvicorn: pip install "modeling-mts[serve]"')
    from ..server.listening import listen, server_of, url_of

    with listen(arguments.host, arguments.port) as listener:  # before torch is imported, so a busy port is told at once
        from ..server.app import create_app
        from ..server.models import Models
        from .models import device_of, hide_loading_bars, load

        hide_loading_bars()
        named = load(arguments.model, arguments, "mts") if arguments.model else None
        models = Models(device_of(arguments), named, arguments.fast)
        server = server_of(create_app(models, arguments.host))
        if not ip_address(listener.getsockname()[0]).is_loopback:
            print("mts: warning: other machines can use this server, and it asks for no password", file=sys.stderr)
        print(f"MTS is at {url_of(listener)} (Ctrl-C stops it)", file=sys.stderr, flush=True)
        server.run([listener])
