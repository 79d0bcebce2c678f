#!/usr/bin/env python
"""Django's own command line. `referee` is the one for use at the table."""

import sys

from django.core.management import execute_from_command_line

from referee import cli

if __name__ == "__main__":
    cli.choose_settings()
    command = "".join(sys.argv[1:2])
    if command in ("runserver", "demo", "migrate"):
        cli.migrate(only_back_up=command == "migrate")
    execute_from_command_line(sys.argv)
