"""Which form serves which request."""

from . import aiming, answers, call_up, effects, figures, orders, quick, sides, victims
from .base import FightForm

PANELS: dict[str, type[FightForm]] = {
    "add": figures.AddFiguresForm,
    "aim": aiming.AimForm,
    "call": call_up.CallUpForm,
    "effect": effects.EffectForm,
    "end": answers.EndForm,
    "engagement": effects.EngagementForm,
    "initiative": sides.InitiativeForm,
    "kills": victims.KillsForm,
    "note": effects.NoteForm,
    "order": orders.OrderForm,
    "record": figures.RecordForm,
    "side": sides.SideForm,
    "split": figures.SplitForm,
    "surprise": answers.SurpriseForm,
    "targets": aiming.TargetsForm,
    "under": victims.UnderForm,
}

FORMS: dict[str, type[FightForm]] = {
    **PANELS,
    **dict.fromkeys(answers.BUTTONS, answers.AnswerForm),
    "muster": figures.AddFiguresForm,
    "quick": quick.QuickForm,
}

_SHARED_TABS = {"order": "Order", "effect": "Harm, heal, condition", "record": "Record"}
TABS = {
    "f": _SHARED_TABS | {"engagement": "Melee", "call": "Act now"},
    "g": _SHARED_TABS | {"split": "Split"},
}
