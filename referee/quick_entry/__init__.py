"""One typed line, such as "orc2-4 asleep 3", as a command."""

from .grammar import read
from .hints import completions, preview

__all__ = ["completions", "preview", "read"]
