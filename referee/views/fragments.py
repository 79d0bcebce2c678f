"""Sending a tab only those parts of the page that differ from what it was last sent."""

import secrets
from collections.abc import Hashable, Iterable, Mapping
from functools import cache, lru_cache
from typing import cast

from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django.utils.safestring import SafeString, mark_safe
from jinja2 import Environment, Template

from ..kept import Kept

# Past this, one swap of all the rows is quicker for the browser than a swap a row.
MOST_ROW_SWAPS = 60
ROWS_A_BLOCK = 16

# By token: the parts and the rows that a tab was sent.
_sent = Kept[tuple[dict[str, str], dict[str, str]]]("sent", most=30)


def render_afresh(template: str, **values: object) -> SafeString:
    """By Jinja2. A template that a page includes too must keep to what both languages read."""
    return mark_safe(_template(template).render(values).strip())


@lru_cache(maxsize=1000)
def render(template: str, **values: Hashable) -> SafeString:
    """Most of a page is the same as one action ago, so templates of plain values are kept."""
    return render_afresh(template, **values)


@cache
def _template(name: str) -> Template:
    environment: Environment = cast(Jinja2, engines["jinja2"]).env
    return environment.get_template(name)


def join(pieces: Iterable[str]) -> SafeString:
    return mark_safe("".join(pieces))


def in_blocks(rows: Mapping[str, str]) -> SafeString:
    """The browser passes over a block that is out of sight, and so need not look at each row."""
    every = list(rows.values())
    blocks = (every[start : start + ROWS_A_BLOCK] for start in range(0, len(every), ROWS_A_BLOCK))
    return join(
        f'<div class="block" style="--rows:{len(block)}">{join(block)}</div>' for block in blocks
    )


def remember(parts: Mapping[str, str], rows: Mapping[str, str]) -> str:
    """The token by which a tab will say that it has these."""
    token = secrets.token_hex(8)
    _sent.put(token, (dict(parts), dict(rows)))
    return token


def changes(token: str, parts: Mapping[str, str], rows: Mapping[str, str]) -> str:
    """Out-of-band swaps. A part is what its element holds; a row is the element itself."""
    old_parts, old_rows = _sent.get(token) or ({}, {})
    changed = {key: html for key, html in parts.items() if html != old_parts.get(key)}
    swaps = [html for key, html in rows.items() if html != old_rows.get(key)]
    if list(rows) != list(old_rows) or len(swaps) > MOST_ROW_SWAPS:
        changed["rows"], swaps = in_blocks(rows), []
    return "".join(
        [f'<div id="{key}" hx-swap-oob="innerHTML">{html}</div>' for key, html in changed.items()]
        + [html.replace("<div ", '<div hx-swap-oob="true" ', 1) for html in swaps]
    )
