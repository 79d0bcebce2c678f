"""What a trial leaves undone because nobody is watching. None of it changes an outcome."""

from math import floor

from referee.rules import engine
from referee.rules.actions import missiles
from referee.rules.core.combat import Combat
from referee.rules.model import commands, prompts
from referee.rules.model.dice import Caption
from referee.rules.model.notation import Dice
from referee.rules.model.records import Record
from referee.rules.round import sequence, turns
from referee.rules.round.sequence import MAIN_STEPS
from referee.rules.systems import man_to_man
from referee.rules.systems.man_to_man import plain_pairs

_ATTACK, _MOVE = commands.Attack(), commands.Move()


class Unwatched(Combat):
    """The engine's own, less the log, the record of dice, and looks at those with nothing to do."""

    def log(self, record: Record) -> None:
        pass

    def roll(self, dice: Dice, caption: Caption, ask: bool = False) -> int:
        shown, _ = self.roll_bare(dice, caption)
        # Nearly all dice are unscaled, and this is among the commonest calls of a trial.
        return shown + dice.bonus if dice.times == dice.over else dice.total(shown)

    def roll_bare(self, dice: Dice, caption: Caption) -> tuple[int, None]:
        shown, random = 0, self.cup.generator.random
        for faces in dice.faces:
            shown += floor(random() * faces) + 1
        for faces in dice.less:
            shown -= floor(random() * faces) + 1
        return shown, None

    def lineup(self, volley: bool) -> list[int]:
        """No order is amended in a trial, so only those who have business are queued."""
        # One who has just got up has yet to be given its order, and a rout may free a shooter.
        if self.orders_stale or (volley and self.state.units):
            return super().lineup(volley)
        if volley:
            busy = missiles.open_volley(self)
        else:
            busy = MAIN_STEPS[self.state.step].with_business(self, self.census.standing().values())
        if len(busy) > 1:
            busy.sort(key=self.precedence)
        return [each.key for each in busy] if busy else []


def take_turn(combat: Combat, turn: prompts.Movement | prompts.Shot) -> None:
    """Its default, without the search for what a command means."""
    if type(turn) is prompts.Movement:
        turns.move(combat, turn, _MOVE)
    elif type(turn) is prompts.Shot and not turn.waiting:
        turns.attack(combat, turn, _ATTACK)
    else:
        turns.decline(combat, turn)
    sequence.advance(combat)


def strike_blows(combat: Combat, first: prompts.Blow) -> None:
    """Most of a fight. Until somebody's fortune changes, only a blow can follow a blow."""
    state, system = combat.state, combat.system
    if state.call or state.pending or state.units or state.passage:  # where spears come between
        engine.execute(combat, commands.Accept())
        return
    blow: prompts.Attacking | None = first
    while type(blow) is prompts.Blow:
        if not (system is man_to_man and plain_pairs.fight(combat)):
            turns.attack(combat, blow, _ATTACK)
        blow = None if combat.orders_stale else system.next_blow(combat)
    sequence.advance(combat)
