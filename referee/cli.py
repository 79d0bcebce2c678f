"""The `referee` command: serve the app, or run one management command."""

import argparse
import errno
import gc
import logging
import os
import socket
import sqlite3
import sys
import threading
import webbrowser

import django
from django.conf import settings
from django.core.management import call_command, execute_from_command_line
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError
from waitress.server import create_server

from . import backups

HOST = "127.0.0.1"
DEFAULT_PORT = 8066


def main() -> None:
    arguments = sys.argv[1:]
    choose_settings()
    if arguments and not arguments[0].startswith("-"):
        migrate()
        execute_from_command_line(["referee", *arguments])
        return
    parser = argparse.ArgumentParser(
        prog="referee",
        description="Serve Mmmmmm! Referee on this computer and open it in the browser.",
        epilog="`referee NAME ...` runs a management command, such as `referee demo`.",
    )
    parser.add_argument("--port", type=_port, default=DEFAULT_PORT, help="default %(default)s")
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
    options = parser.parse_args(arguments)
    serve(options.port, open_browser=not options.no_browser)


def choose_settings() -> None:
    # Not setdefault: a variable left by another Django project would migrate that one's database.
    os.environ["DJANGO_SETTINGS_MODULE"] = "referee.settings"


def migrate(only_back_up: bool = False) -> None:
    try:
        django.setup()
        backups.take_those_due()
        if not only_back_up:
            call_command("migrate", verbosity=0, interactive=False)
    except OSError as error:
        sys.exit(f"The data folder cannot be used ({error}). Set REFEREE_DATA_DIR to another.")
    except (DatabaseError, sqlite3.Error) as error:
        sys.exit(f"The database in {settings.DATA_DIR} cannot be opened: {error}.")


def serve(port: int, open_browser: bool) -> None:
    # Our own socket, because waitress would share a busy port on Windows.
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            sys.exit(f"Port {port} cannot be opened: {error.strerror}.")
        sys.exit(
            f"Port {port} is already in use. If the referee is running, open "
            f"http://{HOST}:{port}/. Otherwise choose another, with --port N."
        )
    migrate()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(get_wsgi_application(), sockets=[listener])
    gc.freeze()  # so that a collection during a key press does not walk all of Django
    url = f"http://{HOST}:{listener.getsockname()[1]}/"
    print(f"Mmmmmm! Referee is at {url}")
    print(f"Fights are saved in {settings.DATA_DIR}. Press Ctrl+C to stop.", flush=True)
    if open_browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    server.run()


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number up to 65535, not {text!r}")
    return int(text)
