"""Serve a site to this computer alone. Browsers do not run Python from a page opened as a file."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from .. import COMMAND, Problem


class Handler(SimpleHTTPRequestHandler):
    # Windows looks these up in its registry, where other programs may have changed them.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # so that a rebuilt site shows at once
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


def server(folder: Path, port: int) -> ThreadingHTTPServer:
    if not (folder / "index.html").is_file():
        raise Problem(f"there is no site in {folder}. Run: {COMMAND} site {folder}")
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=str(folder)))
    except (OSError, OverflowError) as error:
        raise Problem(f"port {port} cannot be used ({error}). Choose one with --port.") from None


def serve(folder: Path, port: int) -> None:
    with server(folder, port) as listening:
        print(f"Open http://127.0.0.1:{listening.server_port}/ (Ctrl+C stops it)", flush=True)
        listening.serve_forever()
