"""A Hub on loopback, with the faults of a real one."""

import hashlib
import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

COMMITS = ["a" * 40, "b" * 40]  # `main` is the last
_FILE = re.compile(r"/(?:datasets/)?([^/]+/[^/]+)/resolve/([^/]+)/(.+)")
_API = re.compile(r"/api/\w+/([^/]+/[^/]+)(?:/([\w-]+)/([^/]+)(.*))?")


@contextmanager
def serving(root):
    """The address of a Hub whose repositories are the folders `root/OWNER/NAME`.

    The owner `gated` lets nobody in, and `flaky` drops each download of weights half way.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            path = unquote(urlsplit(self.path).path)
            if file := _FILE.fullmatch(path):
                (repository, revision, name), call = file.groups(), None
            elif api := _API.fullmatch(path):
                repository, call, revision, name = api.groups("")
            else:
                return self.send(404)
            commit, folder = (revision or "main").replace("main", COMMITS[-1]), root / repository
            if repository.startswith("gated/"):
                return self.send(401, error="GatedRepo")
            if not folder.is_dir():
                return self.send(401, error="RepoNotFound")
            if commit not in COMMITS:
                return self.send(404, error="RevisionNotFound")
            if call is not None:
                return self.describe(repository, commit, call, name)
            if not (folder / name).is_file():
                return self.send(404, commit=commit, error="EntryNotFound")
            cut = repository.startswith("flaky/") and name.endswith(".safetensors")
            return self.send(200, (folder / name).read_bytes(), commit, cut=cut)

        do_HEAD = do_POST = do_GET

        def describe(self, repository, commit, call, subfolder):
            files = [
                {"type": "file", "path": each.name, "size": each.stat().st_size, "oid": commit}
                for each in (root / repository).iterdir()
            ]
            if subfolder:
                return self.send(404, error="EntryNotFound")
            siblings = [{"rfilename": each["path"]} for each in files]
            summary = {"id": repository, "sha": commit, "siblings": siblings}
            answer = files if call in ("tree", "paths-info") else summary
            return self.send(200, json.dumps(answer).encode())

        def send(self, status, content=b"", commit=None, error=None, cut=False):
            self.send_response(status)
            headers = {
                "Content-Length": str(len(content)),
                "ETag": hashlib.sha1(content).hexdigest(),
                "X-Repo-Commit": commit,
                "X-Error-Code": error,
            }
            for name, value in headers.items():
                if value:
                    self.send_header(name, value)
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(content[: 100 if cut else None])

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def using(address, cache):
    """The environment of a process that knows only this Hub."""
    return {"HF_ENDPOINT": address, "HF_HOME": str(cache), "HF_HUB_DISABLE_TELEMETRY": "1"}
