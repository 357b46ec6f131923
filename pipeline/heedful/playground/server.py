"""`heedful.serve`: the page, and the two calls that it makes."""

import socket
import webbrowser
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from threading import Lock, Thread
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import make_server

from heedful.api.focus_model import FocusModel, decoding_options
from heedful.errors import InputError
from heedful.focus.attribution import attribution_job
from heedful.settings import Settings
from heedful.sources.examples import Example
from heedful.sources.marks import parse_marked
from heedful.sources.records import clean

_HOST = "127.0.0.1"
MAX_BYTES = 200_000


class Text(Settings):
    text: str


class Steer(Text):
    highlights: tuple[int, ...]
    strength: float


def serve(
    model: Any,
    focus: str | Path | None = None,
    *,
    port: int = 7860,
    browser: bool = True,
    **options: Any,
) -> None:
    """Serve on loopback until interrupted. `options` are those of `heedful.generate`."""
    decoding = decoding_options(options)
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        raise InputError(
            f"cannot use port {port} ({error.strerror}); choose another --port"
        ) from None
    with listener:
        loaded = isinstance(model, FocusModel)
        steered = model if loaded else FocusModel.from_pretrained(model, focus, **options)
        app = playground(steered, **decoding)
        server = make_server(_HOST, port, app, threaded=True, fd=listener.fileno())
        address = f"http://{_HOST}:{listener.getsockname()[1]}"
        print(f"Serving at {address} until you press Ctrl-C", flush=True)
        if browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()


def playground(steered: FocusModel, **decoding: Any) -> Flask:
    app, one_at_a_time = Flask(__name__), Lock()
    # Another site can reach loopback through a name of its own that points here.
    app.config.update(TRUSTED_HOSTS=[_HOST, "localhost"], MAX_CONTENT_LENGTH=MAX_BYTES)
    attribute = attribution_job(steered.generator, steered.layout, "cross-loo").compute

    @lru_cache(maxsize=64)
    def answer(example: Example, strength: float) -> dict[str, Any]:
        (text,) = steered.write([example], strength, **decoding)
        (found,) = attribute([replace(example, target=text)])
        return {"text": text, "shades": found.shades()}

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/model")
    def name() -> dict[str, str]:
        return {"name": repr(steered)}

    @app.post("/sentences")
    def sentences() -> dict[str, Any]:
        example = parse_marked(clean(Text.checked(request.json).text))
        return {"sentences": example.sentences, "highlights": example.highlights}

    @app.post("/generate")
    def generate() -> dict[str, Any]:
        asked = Steer.checked(request.json)
        whole = parse_marked(clean(asked.text)).sentences
        if not set(asked.highlights) <= set(range(len(whole))):
            raise InputError("a highlight is not among the text's sentences")
        with one_at_a_time:
            (example,) = steered.fit([("the text", Example.of(whole, "", asked.highlights))])
            plain = answer(Example.of(example.sentences, ""), 0)
            pulled = asked.highlights and asked.strength
            return {
                "plain": plain,
                "steered": answer(example, asked.strength) if pulled else plain,
                "dropped": [at for at, each in enumerate(example.sentences) if not each],
            }

    @app.errorhandler(InputError)
    def refuse(error: InputError) -> tuple[dict[str, str], int]:
        return {"error": str(error)}, 400

    @app.errorhandler(HTTPException)
    def fail(error: HTTPException) -> tuple[dict[str, str], int]:
        too_long = f"the text is over {MAX_BYTES:,} bytes; shorten it"
        return {"error": too_long if error.code == 413 else error.name}, error.code or 500

    @app.after_request
    def confine(response: Response) -> Response:
        policy = "default-src 'self'; img-src data:; frame-ancestors 'none'"
        response.headers["Content-Security-Policy"] = policy
        return response

    return app
