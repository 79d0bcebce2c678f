"""The prompt as a card: who acts on whom, what is needed and why, and the choices."""

from typing import assert_never

from ..rules import missiles, notation, prompts
from ..rules.combat import Combat
from ..rules.dice import Ask, Roll
from . import duels, terms
from .card import Card, Choice, percent, whole_group
from .terms import Names

_FIRST_BLOW = {
    "attacker": "made contact",
    "longer_weapon": "longer weapon",
    "lighter_weapon": "lighter weapon",
    "charge": "charging",
    "kept": "kept from last round",
    "rear": "from the rear",
    "shield_side": "from the shield side",
    "higher_ground": "higher ground",
}


def card(combat: Combat) -> Card:
    name, prompt = Names(combat.state), combat.state.prompt
    match prompt:
        case prompts.Shot():
            return _shot(combat, name, prompt)
        case prompts.Blow():
            return _blow(combat, name, prompt)
        case prompts.Fence():
            return duels.card(combat, name, prompt)
        case prompts.Over() if combat.state.duel:
            return duels.outcome(combat, name, prompt)
        case prompts.Movement():
            return _movement(combat, name, prompt)
        case prompts.Deed():
            return _deed(combat, name, prompt)
        case prompts.Muster():
            return Card("Muster the sides", "Begin the fight")
        case prompts.Surprise():
            notes = ["A surprised side goes last. Rolled, a side is surprised on 1 or 2 of a d6."]
            choices = [
                Choice("Roll for surprise", "s", "roll_surprise"),
                Choice("Say who is", "w", panel="surprise"),
            ]
            return Card("Is anyone surprised?", "Nobody is", notes, choices)
        case prompts.Initiative(side):
            kept = "this round" if combat.house.initiative_every_round else "the whole fight"
            notes = [f"High roll goes first, for {kept}. Ties roll again."]
            choices = [Choice("Set the order", "w", panel="initiative")]
            title = f"Initiative: {name.side(side)}"
            return Card(title, "Roll", notes, choices).ask_for(combat, "1d6", side)
        case prompts.Declarations():
            notes = [
                "Ask the players what they do. Click an order in the roster to change it, or "
                "press / and type it. Orders in italics are the app’s suggestions.",
                "Spells must be declared now. Anything else can be amended later.",
            ]
            return Card(f"Declarations for round {combat.state.round}", "Begin the round", notes)
        case prompts.Morale(side, cause, score):
            why = "A third of them are out." if cause == "losses" else "Their leader is out."
            notes = [why, "A figure with another morale score uses its own."]
            choices = [Choice("No check", "x", "pass")]
            offer = Card(f"Morale check: {name.side(side)}", "Roll", notes, choices)
            offer.needs = f"stands on {score} or less"
            offer.chance = percent(1 - notation.chance(notation.TWO_D6, score + 1))
            return offer.ask_for(combat, "2d6", side)
        case prompts.Rout(side, figures):
            choices = [Choice("They flee", "f", "flee"), Choice("They surrender", "s", "surrender")]
            notes = [f"{name.many(figures)} failed the check. What they do is up to you."]
            return Card(f"Morale fails: {name.side(side)}", "They fight on", notes, choices)
        case prompts.LastSide(last):
            title = f"One side is left: {name.side(last)}" if last else "Nobody is left standing"
            return Card(title, "End the fight", [], [Choice("Play on", "x", "pass")])
        case prompts.Over(winner):
            title = f"Victory to {name.side(winner)}" if winner else "The fight is over"
            return Card(title, "", _toll(combat), [Choice("Reopen the fight", "", "reopen")])
        case _:
            assert_never(prompt)


def paused(combat: Combat, ask: Ask, rolls: tuple[Roll, ...]) -> Card:
    name, caption, dice = Names(combat.state), ask.caption, notation.parse(ask.dice)
    prompt = combat.state.prompt
    if caption.purpose == "wound" or (caption.purpose == "initiative" and caption.figure):
        result = duels.paused(combat, name, caption, rolls)
    elif caption.purpose == "damage" and isinstance(prompt, prompts.Shot | prompts.Blow):
        title = f"{name(caption.figure)} hits {name(caption.target)}"
        how = f"{rolls[-1].shown} against {prompt.odds.needs}" if rolls else "By your word"
        notes = [f"{how}. {name(caption.target)} has {combat.figure(prompt.target).hp} hp."]
        if dice.bonus:
            notes.append(f"Type the bare dice; the app adds {terms.signed(dice.bonus)}.")
        result = Card(title, "Roll", notes, needs=f"damage {dice}")
    else:
        so_far = terms.rolls_by(name.side, ((roll.caption.side, roll.shown) for roll in rolls))
        again = ", again after a tie" * any(roll.caption == caption for roll in rolls)
        title = f"{terms.capital(caption.purpose)}: {name.side(caption.side)}{again}"
        result = Card(title, "Roll", [f"So far: {so_far}."] if rolls else [])
    return result.ask_for(combat, dice.bare, caption.side)


def _attack(
    combat: Combat, name: Names, turn: prompts.Shot | prompts.Blow, verb: str, notes: list[str]
) -> Card:
    odds, figure, target = turn.odds, combat.figure(turn.figure), combat.figure(turn.target)
    why = ", ".join([f"table {odds.base}", *terms.modifiers(odds)])
    at = ""
    if isinstance(turn, prompts.Shot):
        at = f" at {turn.band} range" + ("" if turn.inches is None else f" ({turn.inches}″)")
    weapon, armor = terms.capital(terms.thing(odds.weapon)), terms.thing(odds.armor)
    choices = [
        Choice("Miss", "m", "miss"),
        Choice("Hit", "h", "hit"),
        Choice("Target, range" if isinstance(turn, prompts.Shot) else "Target", "t", panel="aim"),
        Choice("Hold fire" if isinstance(turn, prompts.Shot) else "Hold back", "x", "pass"),
    ]
    if not (isinstance(turn, prompts.Shot) and turn.waiting):
        choices[:0] = whole_group(combat, turn, "Roll the group")
    result = Card(
        f"{name(turn.figure)} {verb} {name(turn.target)}",
        "Roll",
        [f"{weapon}{at} against {armor}: {why}.", *notes],
        choices,
        needs=f"needs {odds.needs} on {odds.dice}",
        at_stake=f"target has {target.hp} hp",
        chance=percent(notation.chance(notation.parse(odds.dice), odds.needs)),
    )
    return result.ask_for(combat, odds.dice, figure.side)


def _shot(combat: Combat, name: Names, shot: prompts.Shot) -> Card:
    notes = []
    if shot.instead_of:
        locked = combat.locked(combat.figure(shot.instead_of))
        why = "is locked in melee" if locked else "cannot be hit from here"
        notes.append(f"{name(shot.instead_of)} {why}, so this is the next foe open to a shot.")
    if not shot.waiting:
        if following := missiles.still_to_shoot(combat, shot.figure):
            notes.append(f"Next: {terms.figures(following, most=3)}.")
        return _attack(combat, name, shot, "shoots", notes)
    notes.append("This shot waited for step 6. Whether it can be loosed in a melee is your call.")
    result = _attack(combat, name, shot, "may shoot", notes)
    result.default, result.must_type = "Hold fire", False
    return result


def _blow(combat: Combat, name: Names, blow: prompts.Blow) -> Card:
    notes = []
    if blow.holder and blow.holder_by:
        notes.append(f"First blow: {name(blow.holder)} ({_FIRST_BLOW[blow.holder_by]}).")
    if blow.parriers:
        notes.append(f"Parrying: {name.many(blow.parriers)}.")
    if blow.odds.breaks_on:
        notes.append(f"Exactly {blow.odds.breaks_on} breaks the parrying weapon.")
    if blow.left > 1:
        notes.append(f"{blow.left} blows left.")
    return _attack(combat, name, blow, "strikes", [" ".join(notes)] if notes else [])


def _movement(combat: Combat, name: Names, move: prompts.Movement) -> Card:
    who, figure = name(move.figure), combat.figure(move.figure)
    choices = [*whole_group(combat, move, "Move the group"), Choice("Stay put", "x", "pass")]
    notes = [f"Up to {figure.rate}″ in this step."]
    if move.withdrawal:
        notes.append("This ends all its engagements and draws no parting blow.")
        return Card(f"{who} withdraws from the melee", "Withdraw", notes, choices)
    if not move.foe:
        verb = {"back": "falls back", "forward": "advances", None: "moves"}[figure.order.heading]
        choices.insert(-1, Choice("Close on a foe", "t", panel="aim"))
        return Card(f"{who} {verb}", "Move", notes, choices)
    foe = combat.figure(move.foe)
    if figure.place is not None and foe.place is not None:
        notes.append(f"{name(move.foe)} is {abs(figure.place - foe.place)}″ away.")
    other = Choice("Make contact", "c", "contact")
    if move.contact:
        other = Choice("No contact yet", "c", "no_contact")
    choices[:0] = [other]
    if len(choices) > 2 and not move.contact and figure.place is None:
        choices.insert(-1, Choice("All make contact", "C", "group_contact"))
    choices.insert(-1, Choice("Target", "t", panel="aim"))
    default = "Make contact" if move.contact else "Move, no contact yet"
    return Card(f"{who} closes on {name(move.foe)}", default, [" ".join(notes)], choices)


def _deed(combat: Combat, name: Names, deed: prompts.Deed) -> Card:
    order = combat.figure(deed.figure).order
    if deed.kind == "cast":
        title = f"{name(deed.figure)} casts {order.spell or 'a spell'}"
    else:
        title = f"{name(deed.figure)}: {order.misc or 'a miscellaneous action'}"
    notes = ["You say what it does: damage, heal or put out any figures."]
    effect = Choice("Another effect" if deed.begun else "Record its effect", "e", panel="effect")
    if deed.begun:
        return Card(title, "Done", notes, [effect])
    return Card(title, "Done, nothing to record", notes, [effect, Choice("Not now", "x", "pass")])


def _toll(combat: Combat) -> list[str]:
    toll = []
    for side in combat.sides_in_order():
        figures = [f for f in combat.state.figures.values() if f.side == side.key and f.present]
        toll.append(f"{side.name}: {sum(f.standing for f in figures)} of {len(figures)} standing.")
    return toll
