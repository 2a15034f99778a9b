"""The application: its routes, behind the guard."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from threading import Thread

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from pydantic import ValidationError

from ..backbones import BackboneUnavailable
from ..errors import InputError
from .api import api_routes
from .forms import causes_of
from .guard import Guard
from .live import live_routes
from .models import Models
from .notices import warnings_diverted
from .worker import Worker


def create_app(models: Models, host: str) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with warnings_diverted():
            Thread(target=models.warm, daemon=True).start()
            yield

    # FastAPI's own pages of documentation load their scripts from another site.
    app = FastAPI(title="MTS", version=version("modeling-mts"), docs_url=None, redoc_url=None, lifespan=lifespan)
    worker = Worker(models)
    app.include_router(api_routes(worker))
    app.include_router(live_routes(worker))
    app.add_exception_handler(InputError, _bad_input)
    app.add_exception_handler(ValidationError, _bad_input)
    app.add_middleware(Guard, host=host)
    return app


async def _bad_input(_: Request, error: Exception) -> JSONResponse:
    cause = causes_of(error) if isinstance(error, ValidationError) else str(error)
    return JSONResponse({"detail": cause}, 503 if isinstance(error, BackboneUnavailable) else 422)
