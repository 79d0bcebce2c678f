#!/usr/bin/env python
"""Django's own command line. `referee` is the one for use at the table."""

import sys

from django.core.management import execute_from_command_line

from referee import cli

if __name__ == "__main__":
    cli.choose_settings()
    if sys.argv[1:2] in (["runserver"], ["demo"]):
        cli.migrate()
    execute_from_command_line(sys.argv)
