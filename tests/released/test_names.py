"""A program written against a release finds every name that it had, taking the same arguments."""

import inspect
from importlib import import_module
from pathlib import Path

import pytest

RELEASES = sorted(Path(__file__).parent.glob("[!.]*.txt"))


def find(owner, name):
    """A field of a form or of a dataclass is not an attribute of its class."""
    declared = {*getattr(owner, "base_fields", ()), *getattr(owner, "__annotations__", ())}
    return None if name in declared and not hasattr(owner, name) else getattr(owner, name)


def check(line):
    module, _, rest = line.partition(" ")
    path, _, listed = rest.rstrip(")").partition("(")
    found = import_module(module)
    for name in path.split("."):
        found = find(found, name)
    if "(" in rest:
        released = [each for each in listed.split(", ") if each and each[0] != "*"]
        keywords = {each[1:]: None for each in listed.split(", ") if each[:1] == "*"}
        signature, names = inspect.signature(found), [each.rstrip("=") for each in released]
        assert list(signature.parameters)[: len(names)] == names
        signature.bind(*(each for each in released if not each.endswith("=")), **keywords)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_every_released_name_still_works(release):
    broken = []
    for line in release.read_text(encoding="utf-8").splitlines():
        try:
            check(line)
        except (ImportError, AttributeError, AssertionError, TypeError) as error:
            broken.append(f"{line}: {error!r}")
    assert broken == []


@pytest.mark.parametrize(
    "line",
    ["referee.rules.gone __name__", "referee.ledger gone", "referee.ledger undo(pk)"],
)
def test_a_name_or_an_argument_that_had_gone_would_be_noticed(line):
    with pytest.raises((ImportError, AttributeError, TypeError)):
        check(line)


def test_an_old_path_gives_the_same_module_and_no_copy():
    old = import_module("referee.rules.duel.builds")
    assert old is import_module("referee.rules.systems.duel.builds")
