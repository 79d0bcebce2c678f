#!/usr/bin/env python
"""Django's own command line. `referee` is the one for use at the table."""

from referee import cli

if __name__ == "__main__":
    cli.manage()
