"""The real server in a process of its own, and a client for it."""

import os
import re
import subprocess
import sys
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

ROOT = Path(__file__).parents[1]
# The command itself, but with dice that repeat.
SEEDED = (
    "import django; from referee import cli; cli.choose_settings(); django.setup();"
    "from referee import ledger; ledger.generator.seed(1); cli.main()"
)


class Server:
    def __init__(self, data_dir):
        self.environment = {**os.environ, "REFEREE_DATA_DIR": str(data_dir), "PYTHONUTF8": "1"}
        self.port = 0

    def start(self, command=(sys.executable, "-c", SEEDED), cwd=ROOT):
        self.process = subprocess.Popen(
            [*command, "--no-browser", "--port", str(self.port)],
            env=self.environment,
            cwd=cwd,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.port = int(re.search(r":(\d+)/", self.process.stdout.readline())[1])
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def run(self, *arguments, command=(sys.executable, "-c", SEEDED), cwd=ROOT, timeout=120):
        options = {"capture_output": True, "text": True, "timeout": timeout}
        return subprocess.run([*command, *arguments], env=self.environment, cwd=cwd, **options)

    def demo(self, *arguments):
        return self.url + self.run("demo", *arguments).stdout.splitlines()[-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


class HttpTab:
    def __init__(self, url):
        self.url, self.cookies = url, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        self._open(Request(url))

    def get(self, path=""):
        with self.opener.open(self.url + path, timeout=60) as response:
            return response.read().decode()

    def send(self, do, **data):
        data = {"do": do, "version": self.version, "seen": self.seen, **data}
        headers = {"HX-Request": "true", "X-CSRFToken": next(iter(self.cookies)).value}
        return self._open(Request(f"{self.url}act/", urlencode(data).encode(), headers))

    def _open(self, request):
        try:
            response = self.opener.open(request, timeout=60)
        except HTTPError as refusal:
            response = refusal
        with response:
            self.html = response.read().decode()
        assert response.status in (200, 409, 422), response.status
        self.version = int(re.search(r'data-version="(\d+)"', self.html)[1])
        self.seen = re.search(r'name="seen" value="(\w+)"', self.html)[1]
        return response.status
