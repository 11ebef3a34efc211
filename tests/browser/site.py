"""Serve a folder as a static host does, and drive its live pages."""

import gzip
import os
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest.mock import patch

from playwright.sync_api import expect

from teachkit.course.export import write_site
from tests.browser.lab import PANEL, PATIENCE, Lesson, Tab, free_port

NGINX = Path("/usr/sbin/nginx")
# Debian's nginx.conf and default site, with another port and other places for its files.
_NGINX_SETTINGS = """
daemon off; pid nginx.pid; error_log stderr; %(user)s
events {}
http {
    sendfile on; tcp_nopush on; types_hash_max_size 2048; gzip on; access_log off;
    include /etc/nginx/mime.types; default_type application/octet-stream;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
    uwsgi_temp_path t; scgi_temp_path t;
    server {
        listen 127.0.0.1:%(port)d; root html; index index.html;
        location / { try_files $uri $uri/ =404; }
    }
}
"""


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


@contextmanager
def behind_nginx(site):
    """A copy of the site is in `server.site`, and at `server.address`."""
    with tempfile.TemporaryDirectory() as scratch:
        (home := Path(scratch)).chmod(0o755)
        copy, port = shutil.copytree(site, home / "html" / "a b"), free_port()
        user = "user www-data;" * (os.geteuid() == 0)
        (home / "nginx.conf").write_text(_NGINX_SETTINGS % {"user": user, "port": port})
        server = subprocess.Popen([NGINX, "-p", home, "-c", "nginx.conf", "-e", "stderr"])
        server.site, server.address = copy, f"http://127.0.0.1:{port}/a b/"
        try:
            while not _listens(port):
                assert server.poll() is None, "nginx did not start"
                time.sleep(0.05)
            yield server
        finally:
            server.terminate()
            server.wait()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Visitor(Tab):
    """A tab that notes requests to other hosts, and leaves the browser's cache on."""

    def __init__(self, browser, address, viewport=(1280, 900), opener=None, **options):
        """With an `opener` from `holding_python`, the tab is in its process and has its options."""
        self.address, self.requests, self.errors = address, [], []
        size = {"width": viewport[0], "height": viewport[1]}
        if opener:
            with opener.page.expect_popup() as popup:
                opener.page.evaluate("void open()")
            self.page = popup.value
        else:
            self.page = browser.new_context(viewport=size, **options).new_page()
        self.opener = opener
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.page.context.on("request", self._note)

    def close(self):
        if self.opener:
            self.page.context.remove_listener("request", self._note)
            self.page.context.unroute_all(behavior="ignoreErrors")
            self.page.close()
        else:
            self.page.context.close()

    def _note(self, request):
        if request.url.startswith("http") and "//127.0.0.1:" not in request.url:
            self.requests.append(request.url)

    def go(self, name):
        self.page.goto(self.address + name)
        return self.ready()

    def ready(self):
        self.find("body[data-python=ready], body[data-python=failed]").wait_for()
        expect(self.find(".live-bar span")).to_be_empty()
        return self

    def exercise(self, name):
        return self.find(f".live-exercise[data-cell*='.{name}\"']")

    def write(self, cell, source):
        if not cell.locator(".cm-content").count():
            cell.locator(".live-buttons button").first.click()
        cell.locator(".cm-content").click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(source)

    def press(self, cell, name):
        """Press a cell's button, and wait until all that it runs has run."""
        cell.get_by_role("button", name=name, exact=True).click()
        self.idle()

    def idle(self):
        self.page.wait_for_function("!document.querySelector('.live-run:disabled')", polling=20)

    def run(self, cell, source):
        """Type code, press Run, and return what it shows."""
        self.write(cell, source)
        self.press(cell, "Run")
        return cell.locator(".outputs").inner_text()

    def verdict(self, name):
        below = "xpath=following-sibling::div[@data-cell][1]"
        return self.exercise(name).locator(below).inner_text()

    def check(self, name, source):
        """Type an answer, press Check, and return the verdict."""
        self.write(self.exercise(name), source)
        self.press(self.exercise(name), "Check")
        return self.verdict(name)

    def download(self, path):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="Download my work").click()
        download.value.save_as(path)
        return path

    def load(self, path):
        """Load a file into the page, and return what the page says of it."""
        told = self.page.locator(".live-told")
        told.evaluate("(it) => it.replaceChildren()")
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name="Load my work", exact=True).click()
        chooser.value.set_files(path)
        expect(told).not_to_be_empty()
        self.ready()
        return told.inner_text()


@contextmanager
def holding_python(browser, address, *size, **options):
    """A tab that holds the site's WebAssembly, so that the tabs it opens need not compile it again.

    They share nothing else if each has a server of its own, since storage belongs to a port.
    """
    tab = Visitor(browser, address, *size, **options)
    tab.page.goto(address + "index.html")
    tab.page.evaluate(
        """async () => {
            const file = fetch("live/runtime/pyodide.asm.wasm");
            window.held = await WebAssembly.compileStreaming(file);
        }"""
    )
    yield tab
    tab.close()


def write_live_pages(site, editions):
    """A live site of notebooks that have run. It lacks JupyterLite, which is slow to build."""
    with patch(
        "teachkit.course.browser.site.build_lite", lambda _, __, folder, *___: folder.mkdir()
    ):
        write_site(site, editions, {}, answers=False, live=True)
    return site


class Lite(Lesson, Visitor):
    """A tab of JupyterLite."""

    close = Visitor.close  # its kernel ends with it

    def open(self, name, *, kernel=True):
        self.page.goto(f"{self.address}lab/index.html?path={name}")
        self._wait("window.jupyterapp && !location.search")
        self.shows(name)
        if kernel:
            self.wait_until_ready()
        return self

    def shows(self, name):
        """Wait for that notebook, and give it the focus, which an earlier one may have kept."""
        self._wait(
            f"""() => {{
                const open = [...jupyterapp.shell.widgets("main")];
                const panel = open.find(({{ context }}) => context?.path === {name!r});
                if (panel) jupyterapp.shell.activateById(panel.id);
                return panel?.context.isReady && panel === {PANEL};
            }}"""
        )

    def sources(self):
        return self.page.evaluate(f"{PANEL}.model.toJSON().cells.map((cell) => cell.source)")

    def type(self, sources):
        """Give cells, by their ids, new text."""
        self.page.evaluate(
            f"""(sources) => {PANEL}.content.widgets.forEach(({{ model }}) =>
                model.id in sources && model.sharedModel.setSource(sources[model.id]))""",
            sources,
        )
