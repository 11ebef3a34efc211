"""Serve a folder as a static host does, and drive its live pages."""

import gzip
import threading
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.lab import PATIENCE, Tab


@cache
def _packed(path, _changed):
    return gzip.compress(Path(path).read_bytes(), 6)


class _Host(SimpleHTTPRequestHandler):
    """Compresses what it sends, and notes its size."""

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        if not path.is_file() or self.headers["If-Modified-Since"]:
            return super().do_GET()
        body = _packed(path, changed := path.stat().st_mtime)
        self.server.sent.append((path.name, len(body)))
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Last-Modified", self.date_time_string(changed))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(site):
    """The site is at `server.address`, two folders below the host's root."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Host, directory=site.parents[1]))
    server.handle_error = lambda *_: None  # a tab may close in mid-request
    server.sent = []
    server.address = f"http://127.0.0.1:{server.server_port}/{site.parent.name}/{site.name}/"
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()


class Visitor(Tab):
    """A tab that notes requests to other hosts, and leaves the browser's cache on."""

    def __init__(self, browser, address, viewport=(1280, 900), **options):
        self.address, self.requests, self.errors = address, [], []
        size = {"width": viewport[0], "height": viewport[1]}
        self.page = browser.new_context(viewport=size, **options).new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.context.on("request", self._note)

    def _note(self, request):
        if request.url.startswith("http") and "//127.0.0.1:" not in request.url:
            self.requests.append(request.url)

    def go(self, name):
        self.page.goto(self.address + name)
        return self.ready()

    def ready(self):
        self.page.locator("body[data-python=ready], body[data-python=failed]").wait_for()
        expect(self.page.locator(".live-bar span")).to_be_empty()
        return self

    def exercise(self, name):
        return self.page.locator(f".live-exercise[data-cell*='.{name}\"']")

    def write(self, cell, source):
        if not cell.locator(".cm-content").count():
            cell.locator(".live-buttons button").first.click()
        cell.locator(".cm-content").click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(source)

    def check(self, name, source):
        """Type an answer, press Check, and return the verdict."""
        cell = self.exercise(name)
        self.write(cell, source)
        cell.get_by_role("button", name="Check").click()
        expect(cell.get_by_role("button", name="Check")).to_be_enabled(timeout=PATIENCE * 1000)
        return cell.locator("xpath=following-sibling::div[@data-cell][1]").inner_text()
