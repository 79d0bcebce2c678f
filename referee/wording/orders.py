"""Orders, and what they cost in shots."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..rules.actions import ammunition, casting, firing_schedule, powers
from ..rules.core import weapons
from ..rules.core.combat import Combat
from ..rules.model.powers import Power
from ..rules.model.state import Box, Figure, Order
from . import terms

_DID = {
    "move": ("moved", "will move"),
    "strike": ("in melee", "in melee"),
    "cast": ("cast a spell", "will cast"),
    "act": ("acted", "will act"),
    "withdraw": ("withdrew", "will withdraw"),
    "shoot": ("shot from melee", "will shoot"),
}

_REASONS = {
    "out": "out of the fight",
    "surprised": "surprised",
    "casting": "casting a spell",
    "locked": "locked in melee",
    "no_ammunition": "no ammunition",
    "one_arm": "arm lost",
    "no_order": "no order to shoot",
    "into_melee": "no target clear of melee",
    "out_of_range": "out of range",
    "blank_cell": "cannot pierce at this range",
    "gone": "run clear",
    "too_far_back": "behind the second rank",
    "stunned": "stunned",
    "under_range": "too near",
    "no_crew": "no crew",
    "reloading": "reloading",
    "too_few": "too few to harm that armor",
    "target_out": "no target left",
}

_HEADINGS = {None: "move", "forward": "advance", "back": "fall back"}


def describe(
    order: Order,
    shoot: str,
    close: str,
    strike: str,
    locked: bool = False,
    withdraws: bool = False,
    targets: str = "",
    finish: str = "",
    swap: str = "",
    waits: bool = False,
    relieves: bool = False,
    reaches: bool = False,
) -> str:
    """The targets come ready named, because a group's order has several."""
    parts, on = [], f" at {targets}" if targets else ""
    if order.spell:
        verb, _, what = casts(order.spell, casting.used_for(order, "cast")).partition(" ")
        parts.append(f"{verb.removesuffix('s')} {what}{on}")
    if order.saddle:
        parts.append(order.saddle)
    if order.shoot:
        at = f" at {order.inches}″" if order.inches is not None else ""
        parts.append(f"shoot {shoot}{at or (f' ({order.band})' if order.band else '')}")
    when = f" in step {order.moves[0]}" if len(order.moves) == 1 else ""
    if order.close and waits:
        parts.append("wait to close")
    elif order.close and order.moves and not locked:
        how = f" {terms.APPROACHES[order.approach]}" if order.approach else ""
        parts.append(f"{'charge' if order.charge else 'close on'} {close}{how}{when}")
    elif order.moves and not order.close:
        parts.append("withdraw" if locked and withdraws else _HEADINGS[order.heading] + when)
    if order.strike:
        parts.append(f"strike {strike}" + " by reach" * reaches)
    elif reaches:
        parts.append("strike by reach")
    if order.aim_for:
        parts.append("unhorse riders" if order.aim_for == "unhorse" else "aim at horses")
    if order.parry:
        parts.append("parry")
    if order.swap:
        parts.append(f"{'relieve' if relieves else 'change places with'} {swap or 'another'}")
    if order.runs:
        parts.append("run")
    if order.draw:
        parts.append(f"draw {order.draw}")
    if order.misc:
        parts.append(order.misc + ("" if order.spell else on))
    if order.finish:
        parts.append(f"finish off {finish or 'a helpless foe'}")
    return ", ".join(parts) or ("fight" if locked else "stand")


def casts(spell: str | None, using: Power | None) -> str:
    """Such as "casts Sleep", "turns undead" or "reads a scroll of Web"."""
    if using is None:
        return f"casts {spell or 'a spell'}"
    if using.label == powers.TURNING.label:
        return "turns undead"
    return {"scroll": "reads a", "wand": "uses a"}.get(using.form, "uses") + f" {using.label}"


def reason(box: Box, this_round: int) -> str | None:
    if forfeit := box.forfeit:
        when = {0: "", 1: " last round"}.get(this_round - forfeit.round, " earlier")
        step = f" in step {forfeit.step}" if forfeit.step else ""
        return f"{_DID[forfeit.doing][forfeit.expected]}{step}{when}"
    return box.reason and _REASONS[box.reason]


def no_shot(target: str, hindrance: str) -> str:
    return (
        f"no shot at {target}: {'in melee' if hindrance == 'into_melee' else _REASONS[hindrance]}"
    )


def lost_shots(boxes: Sequence[Box], this_round: int) -> str:
    """Such as "2, 3: moved in step 2"."""
    by_reason: dict[str, list[str]] = {}
    for index, box in enumerate(boxes):
        if box.reason != "no_order" and (why := reason(box, this_round)):
            by_reason.setdefault(why, []).append(
                f"next {index - 5}" if index > 5 else f"{index + 1}"
            )
    return "\n".join(f"{', '.join(steps)}: {why}" for why, steps in by_reason.items())


def cost(combat: Combat, figure: Figure, order: Order) -> str:
    """What this order would cost beyond standing still."""
    if not firing_schedule.steps(combat, figure):
        return ""
    if reasons := ammunition.hindrances(combat, figure):
        return f"{figure.label} cannot shoot: {_REASONS[reasons[0]]}."
    drawn = weapons.stowed(figure, order.draw)
    if drawn and weapons.draws_freely(combat, figure, drawn):
        order = replace(order, draw=None)
    idle, ordered = (
        firing_schedule.grid(combat, figure, Order()),
        firing_schedule.grid(combat, figure, order),
    )
    lost = [i for i, box in enumerate(ordered) if box != idle[i] and idle[i].mark == "ready"]
    now = [str(index + 1) for index in lost if index < 6]
    parts = [f"step{'s' * (len(now) > 1)} {terms.listing(now)}"] if now else []
    for index in lost[len(now) :]:
        parts.append(f"next round's {'opening shot' if index == 6 else f'step {index - 5}'}")
    if combat.locked(figure):
        also = f", and loses {terms.listing(parts)}" if parts else ""
        return f"{figure.label} cannot shoot while locked in melee{also}."
    return f"{figure.label} loses {terms.listing(parts) or 'no shot'}."
