"""What a trial leaves undone because nobody is watching. None of it changes an outcome."""

from math import floor

from referee.rules import engine
from referee.rules.core.combat import Combat
from referee.rules.model import commands, prompts
from referee.rules.model.dice import Caption
from referee.rules.model.notation import Dice
from referee.rules.model.records import Record
from referee.rules.round import sequence, turns
from referee.rules.round.sequence import MAIN_STEPS

_ATTACK, _MOVE = commands.Attack(), commands.Move()


class Unwatched(Combat):
    """The engine's own, less the log, the record of dice, and looks at those with nothing to do."""

    def log(self, record: Record) -> None:
        pass

    def roll(self, dice: Dice, caption: Caption, ask: bool = False) -> int:
        shown = self.roll_bare(dice, caption)[0]
        # Nearly all dice are unscaled, and this is the commonest call of a trial.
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
        standing = self.census.standing()
        if volley:
            busy = [
                each
                for each in self.census.shooters()
                if each.forfeits or (each.key in standing and not self.locked(each))
            ]
        else:
            has_business = MAIN_STEPS[self.state.step].has_business
            busy = [each for each in standing.values() if has_business(self, each)]
        return [each.key for each in sorted(busy, key=self.precedence)] if busy else []


def take_turn(combat: Combat, turn: prompts.Movement | prompts.Shot) -> None:
    """Its default, without the search for what a command means."""
    if isinstance(turn, prompts.Movement):
        turns.move(combat, turn, _MOVE)
    elif turn.waiting:
        turns.decline(combat, turn)
    else:
        turns.attack(combat, turn, _ATTACK)
    sequence.advance(combat)


def strike_blows(combat: Combat, first: prompts.Blow) -> None:
    """Most of a fight. Until somebody's fortune changes, only a blow can follow a blow."""
    state = combat.state
    if state.call or state.pending or state.units or state.passage:  # where spears come between
        engine.execute(combat, commands.Accept())
        return
    blow: prompts.Attacking | None = first
    while isinstance(blow, prompts.Blow):
        striker = state.figures[blow.figure]
        is_its_last = blow.left == 1 and not (blow.odds.by_horse or striker.order.strike)
        turns.attack(combat, blow, _ATTACK)
        if is_its_last:  # so the engine need not count its blows again in this pair
            combat.system.hold_blows(combat, striker)
        blow = None if combat.orders_stale else combat.system.next_blow(combat)
    sequence.advance(combat)
