"""Coming back from paper, as lines of the log."""

from ..rules.model import records as r
from . import terms
from .terms import Names


def sentence(name: Names, record: r.CameBack | r.Copied) -> str:
    match record:
        case r.CameBack():
            return "Back from paper."
        case r.Copied(figure, old_hp, hp, ammunition, status):
            facts = [f"{old_hp} to {hp} hit points"] * (hp != old_hp)
            facts += [f"{ammunition} shots left"] * (ammunition is not None)
            facts += [terms.STATUS_NAMES.get(status, status)] if status else []
            return f"On paper: {name(figure)}, {', '.join(facts) or 'in the fight'}."
