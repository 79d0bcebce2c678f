"""What a trial leaves undone because nobody is watching. None of it changes an outcome."""

from math import floor

from referee.rules import engine
from referee.rules.actions import firing_schedule
from referee.rules.core import modifiers
from referee.rules.core.combat import Combat
from referee.rules.model import commands, prompts
from referee.rules.model.dice import Caption
from referee.rules.model.notation import TWO_D6, Dice
from referee.rules.model.records import Record
from referee.rules.model.state import Engagement, Figure
from referee.rules.round import sequence, turns
from referee.rules.round.sequence import MAIN_STEPS
from referee.rules.ruleset import MOVEMENT_STEPS
from referee.rules.systems import man_to_man
from referee.rules.systems.man_to_man import bouts, numbers

_ATTACK, _MOVE = commands.Attack(), commands.Move()


class Unwatched(Combat):
    """The engine's own, less the log, the record of dice, and looks at those with nothing to do."""

    thrown: int | None = None  # the next attack's dice, if they have been looked at already

    def log(self, record: Record) -> None:
        pass

    def roll(self, dice: Dice, caption: Caption, ask: bool = False) -> int:
        shown = self.throw(dice)
        # Nearly all dice are unscaled, and this is the commonest call of a trial.
        return shown + dice.bonus if dice.times == dice.over else dice.total(shown)

    def roll_bare(self, dice: Dice, caption: Caption) -> tuple[int, None]:
        shown, self.thrown = self.thrown, None
        return self.throw(dice) if shown is None else shown, None

    def throw(self, dice: Dice) -> int:
        shown, random = 0, self.cup.generator.random
        for faces in dice.faces:
            shown += floor(random() * faces) + 1
        for faces in dice.less:
            shown -= floor(random() * faces) + 1
        return shown

    def lineup(self, volley: bool) -> list[int]:
        """No order is amended in a trial, so only those who have business are queued."""
        # One who has just got up has yet to be given its order, and a rout may free a shooter.
        if self.orders_stale or (volley and self.state.units):
            return super().lineup(volley)
        busy = self._free_to_shoot() if volley else self._with_business()
        if len(busy) > 1:
            busy.sort(key=self.precedence)
        return [each.key for each in busy] if busy else []

    def _free_to_shoot(self) -> list[Figure]:
        """One who owes this shot pays at once, since nothing in the volley could spare it that."""
        step, standing, free = self.state.step, self.census.standing(), []
        for each in self.census.shooters():
            if not each.forfeits and (each.key not in standing or self.locked(each)):
                continue
            if step in each.tally.boxes or step not in firing_schedule.steps(self, each):
                continue
            if each.forfeits:
                firing_schedule.pay_forfeit(self, each)
            else:
                free.append(each)
        return free

    def _with_business(self) -> list[Figure]:
        state, standing = self.state, self.census.standing().values()
        has_business = MAIN_STEPS[state.step].has_business
        if state.step not in MOVEMENT_STEPS or state.gaps:
            return [each for each in standing if has_business(self, each)]
        busy = []
        for each in standing:
            order = each.order
            has_closed = order.close and each.key in self._pairs  # as most have (R13)
            if has_closed and not (order.runs or order.swap or order.saddle):
                continue
            if has_business(self, each):
                busy.append(each)
        return busy


def take_turn(combat: Combat, turn: prompts.Movement | prompts.Shot) -> None:
    """Its default, without the search for what a command means."""
    if isinstance(turn, prompts.Movement):
        turns.move(combat, turn, _MOVE)
    elif turn.waiting:
        turns.decline(combat, turn)
    else:
        turns.attack(combat, turn, _ATTACK)
    sequence.advance(combat)


def strike_blows(combat: Unwatched, first: prompts.Blow) -> None:
    """Most of a fight. Until somebody's fortune changes, only a blow can follow a blow."""
    state = combat.state
    if state.call or state.pending or state.units or state.passage:  # where spears come between
        engine.execute(combat, commands.Accept())
        return
    blow: prompts.Attacking | None = first
    while isinstance(blow, prompts.Blow):
        if not _fight_plain_pairs(combat):
            _strike(combat, blow)
        blow = None if combat.orders_stale else combat.system.next_blow(combat)
    sequence.advance(combat)


def _strike(combat: Combat, blow: prompts.Blow) -> None:
    striker = combat.state.figures[blow.figure]
    is_its_last = blow.left == 1 and not (blow.odds.by_horse or striker.order.strike)
    turns.attack(combat, blow, _ATTACK)
    if is_its_last:  # so the engine need not count its blows again in this pair
        combat.system.hold_blows(combat, striker)


def _fight_plain_pairs(combat: Unwatched) -> bool:
    """Those at the head of the queue who only trade blows. Returns whether there were any."""
    state, fought = combat.state, False
    if combat.system is not man_to_man or not state.bout or state.bout.struck or state.bout.holding:
        return False
    while state.queue and not combat.orders_stale:
        if pair := state.engagements.get(state.queue[0]):
            one, other = state.figures[pair.attacker], state.figures[pair.defender]
            if pair.fantasy or pair.unnoticed or not (_is_plain(one) and _is_plain(other)):
                break
            state.bout, fought = None, True
            _trade_blows(combat, pair, one, other)
        del state.queue[0]
    return fought


def _is_plain(figure: Figure) -> bool:
    """Whether a miss by it or at it is only a blow spent, and a hit only a wound."""
    order = figure.order
    return not (figure.conditions or figure.routines or figure.horse or order.parry or order.strike)


def _trade_blows(combat: Unwatched, pair: Engagement, striker: Figure, target: Figure) -> None:
    """By turns, until both have struck all that they may, or one falls."""
    pair.holder = bouts.first_blow(combat, pair)[0]
    if pair.holder != striker.key:
        striker, target = target, striker
    left = bouts.blows_left(combat, striker, target)
    foes_left = bouts.blows_left(combat, target, striker)
    while (left > 0 or foes_left > 0) and not combat.orders_stale:
        if left > 0 and bouts.may_fight(combat, pair, striker):
            odds = numbers.melee_odds(combat, modifiers.blow(striker, target, pair))
            shown = combat.throw(TWO_D6)
            if shown < odds.needs:
                striker.tally.blows += 1
            else:
                combat.thrown = shown
                turns.attack(combat, prompts.Blow(striker.key, target.key, odds, left), _ATTACK)
        striker, target, left, foes_left = target, striker, foes_left, left - 1
