"""Over seeded random play, the players' account only grows, and holds no secret."""

from random import Random

import pytest

from campaigns import fights
from campaigns.journal.summary import Summary
from referee import history, ledger
from referee.rules.model import commands as c
from referee.rules.model.refusals import Prohibited, Refusal
from referee.rules.model.state import Stats
from referee.wording import players, prohibitions

from ..factories import FightFactory
from ..web.test_random_play import random_action

SETUP = (
    c.AddSide("Party", party=True),
    c.AddSide("Horde"),
    c.AddSide("Cabal"),
    c.AddFigures(1, "Aude", hp=("90",), stats=Stats(missile="longbow")),
    c.AddFigures(1, "Bearer", 2, ("40",)),
    c.AddFigures(2, "Orc", 5, ("20",), Stats(missile="short_bow")),
    c.AddFigures(2, "Pikeman", 6, ("1",), Stats(troops="heavy_foot")),
    c.AddFigures(2, "Vesk", hp=("30",), stats=Stats(alias="Mask")),
    c.AddFigures(3, "Lurker", 2, ("30",), status="hidden"),
    c.Affect((5, 10), c.SetStatus("hidden")),
)


def change_of_sight(random, state, word):
    """`word` has not been used before, so that it is a secret until its bearer is seen."""
    keys = tuple(random.sample(list(state.figures), random.choice([1, 1, 3])))
    side, status = random.choice(list(state.sides)), random.choice(["hidden", "reserve", "removed"])
    return random.choice(
        [
            c.Affect(keys, c.SetStatus(status)),
            c.Affect(keys, c.SetStatus(None)),
            c.Affect(keys, c.SetStatus(None)),
            c.Correct(keys[:1], {"name": word}),
            c.Correct(keys, {"alias": random.choice([word, "Orc", None])}),
            c.Correct(keys, {"side": side}),
            c.CorrectSide(side, random.choice([{"name": word}, {"party": random.random() < 0.5}])),
            c.AddFigures(
                side, random.choice([word, "Orc"]), 2, status=random.choice([status, None])
            ),
            c.CallUp(keys[0], "strike", random.choice(list(state.figures))),
            c.Split(keys[:1]),
            c.Note(word),
        ]
    )


def words(state, figures):
    """What these go by, and their sides."""
    return {word for f in figures for word in (f.alias or f.name, state.sides[f.side].name)}


def blood(summary):
    return [p for _, each in summary.turning_points for p in each if p.startswith("First blood")]


@pytest.mark.parametrize("seed", range(6))
def test_the_account_only_grows_and_holds_no_secret(client, seed):
    random = Random(seed)
    ledger.generator.seed(seed)
    fight = FightFactory(opening=SETUP, system=("man_to_man", "d20", "duel")[seed % 3])
    if seed % 2:
        fight = fights.copy(fight, "Again")  # whose log does not say who joined it
    pk, account, first_blood = fight.pk, [], []
    # Worked out from the states alone: a word is a secret until a figure that bears it shows.
    used, shown, in_sight = {"Cabal", "Lurker", "Vesk"}, set(), set()
    for turn in range(110):
        moment = ledger.from_head(pk)
        action = ledger.Action(c.Accept()) if turn < 2 else random_action(random, moment)
        if turn > 1 and random.random() < 0.3:
            used.add(word := f"Zq{turn}x")
            command = change_of_sight(random, moment.combat.state, word)
            action = ledger.Action(command, allowed=tuple(prohibitions.SENTENCES))
        try:
            ledger.act(pk, moment.fight.version, action)
        except (Refusal, Prohibited):
            continue
        now = ledger.from_head(pk)
        state = now.combat.state
        for figure in state.figures.values():
            if figure.status in (None, "surrendered"):
                in_sight.add(figure.key)
            elif not figure.present:
                in_sight.discard(figure.key)
        shown |= words(state, [state.figures[key] for key in in_sight])

        summary = Summary(pk, for_players=True)
        assert summary.told[: len(account)] == account
        assert blood(summary)[: len(first_blood)] == first_blood
        account, first_blood = summary.told, blood(summary)
        assert {key for key, each in summary.state.figures.items() if each.present} == in_sight

        # The screen reads only part of the log, and must come to the same.
        screen = client.get(f"{fight.get_absolute_url()}players/")
        whole = history.public(now.fight, state, history.actions(now.fight))
        assert screen.context["told"] == players.latest(whole, 10)
        assert screen.context["state"] == whole.state
        seen = screen.text + " ".join(line.text for line in account)
        assert [word for word in used - shown if word in seen] == []

    markdown = b"".join(client.get(f"{fight.get_absolute_url()}players.md")).decode()
    report = client.get(f"/print/fights/{pk}/report/?for=players&log=all").text
    assert [word for word in used - shown if word in markdown + report] == []
    assert len(account) > 20 and used - shown and used & shown
