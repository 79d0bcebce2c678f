"""What stands in for the referee in a trial: shoot, close, fight, check morale."""

from msgspec.structs import replace

from referee.rules import commands, engine, missiles, prompts, quiver
from referee.rules.combat import Combat
from referee.rules.state import Figure, Order

_ACCEPT, _FLEE = commands.Accept(), commands.Break("fled")


def take_over(combat: Combat) -> None:
    """Make the picks that a person would, and fill in this round's orders."""
    state = combat.state
    if state.exchange and not state.exchange.defense:
        state.exchange.attack = None  # still secret, so it must not show in the figures
    if combat.rules.system == "duel":
        for side in state.sides.values():
            if side.picks == "person":
                engine.execute(combat, commands.CorrectSide(side.key, {"picks": "master"}))
    if state.round and not state.duel:
        declare(combat, first_round=True)


def answer(combat: Combat) -> commands.Command:
    prompt = combat.state.prompt
    return _FLEE if isinstance(prompt, prompts.Rout) else _ACCEPT


def declare(combat: Combat, first_round: bool) -> None:
    """The referee's own orders stand for the first round that a trial plays."""
    by_side: dict[int, list[Figure]] = {}
    for figure in combat.state.figures.values():
        if figure.standing and not (first_round and figure.order.stated):
            by_side.setdefault(figure.side, []).append(figure)
    for side, own in by_side.items():
        if foes := combat.foes(side):
            for index, figure in enumerate(own):
                figure.order = _order(combat, figure, foes[index * len(foes) // len(own)])


def _order(combat: Combat, figure: Figure, opposite: Figure) -> Order:
    """Unlike the orders that the engine assumes, these treat the party as any other side."""
    old = figure.order
    foe = combat.state.figures.get(old.shoot or old.close or 0, opposite)
    if not foe.standing or foe.side == figure.side:
        foe = opposite
    free_to_shoot = quiver.can_shoot(combat, figure) and not combat.locked(figure)
    aim = missiles.legal_aim(combat, figure, foe) if free_to_shoot else None
    return replace(
        old,
        shoot=aim.target if aim else None,
        close=None if aim else foe.key,
        first_move=not aim,
        second_move=not aim,
        heading=None,
        parry=False,
        spread=True,
        stated=True,
    )
