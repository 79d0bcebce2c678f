import pytest
from referee.rules.state import Order, Stats

from referee import ledger, quick_entry
from referee.rules import commands as c

from .tab import text

CLOSING = {"first_move": True, "second_move": True}


@pytest.fixture
def read(tab):
    tab.do("add", name="2 orc archers", side=2, missile="short_bow")
    tab.do("add", name="Zoë the Red", side=1)
    return lambda line: quick_entry.read(ledger.from_head(tab.fight.pk).combat, line)


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("orc3 -4", c.Affect((5,), c.Damage("4"))),
        ("Orc 3 − 4", c.Affect((5,), c.Damage("4"))),
        ("orc2-3 -1d6", c.Affect((4, 5), c.Damage("1d6"))),
        ("orc1,3 +2", c.Affect((3, 5), c.Heal("2"))),
        ("aude, mor =5", c.Correct((1, 2), {"hp": 5})),
        ("orc2-3 asleep 3", c.Affect((4, 5), c.SetCondition("asleep", 3))),
        ("orc archer 2 on fire", c.Affect((7,), c.SetCondition("on fire"))),
        ("zoe not held", c.Affect((8,), c.EndCondition("held"))),
        ("zoe the red hides", c.Affect((8,), c.SetStatus("hidden"))),
        ("orc flee", c.Affect((3, 4, 5), c.SetStatus("fled"))),
        ("all orcs surrender", c.Affect((3, 4, 5, 6, 7), c.SetStatus("surrendered"))),
        ("aude-4", c.Affect((1,), c.Damage("4"))),
        ("aude heals 3", c.Affect((1,), c.Heal("3"))),
        ("orc1 slain", c.Affect((3,), c.SetStatus("dead"))),
        ("orc1 down", c.Correct((3,), {"hp": 0})),
        ("orc1 sleeps for 3 rounds", c.Affect((3,), c.SetCondition("asleep", 3))),
        ("orc3 attacks aude", c.Declare((5,), Order(close=1, **CLOSING))),
        ("party ammo 12", c.Correct((1, 2, 8), {"ammunition": 12})),
        ("orc3 > aude", c.Declare((5,), Order(close=1, **CLOSING))),
        ("orcarchers>>aude", c.Declare((6, 7), Order(shoot=1, spread=True))),
        ("aude shoots orc 2 long", c.Declare((1,), Order(shoot=4, band="long"))),
        ("mordo charges orc2 in 4", c.Declare((2,), Order(close=4, charge=True, second_move=True))),
        ("mordo moves in 2", c.Declare((2,), Order(first_move=True))),
        ("mordo casts Wall in 2", c.Declare((2,), Order(spell="Wall in 2"))),
        ("orc2-3 split", c.Split((4, 5))),
        ("+4 orc", c.AddFigures(2, "Orc", 4, ("5",), Stats(armor_class=6))),
        ("+2 wolves", c.AddFigures(2, "Wolf", 2)),
        ("note the bridge is burning", c.Note("the bridge is burning")),
    ],
)
def test_lines(read, line, command):
    assert read(line) == command


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ogre -4", "Nobody here is called “ogre”"),
        ("or -4", "“or” could be Orc or Orc archer"),
        ("orcs flee", "could be Orc 1–3 or the whole side"),
        ("orc9 -4", "There is no Orc 9, only Orc 1–3"),
        ("orc3-1", "leave a space"),
        ("orc3 4", "not understood"),
        ("orc3", "add what happens"),
        ("aude >", "Name the target"),
        ("aude shoots aude", "its own target"),
        ("mordo shoots orc1", "no missile weapon"),
        ("aude at 4", "does not track distance"),
        ("+", "Say who arrives"),
    ],
)
def test_a_line_that_cannot_be_read_says_why(read, tab, line, cause):
    assert cause in tab.refusal("quick", q=line)


@pytest.mark.parametrize(("first", "moves"), [("aude moves in 4", (4,)), ("aude closes orc1", ())])
def test_a_new_target_keeps_a_plain_move_but_calls_off_closing(tab, first, moves):
    tab.quick(first)
    tab.quick("aude shoots orc2")
    order = tab["Aude"].order
    assert (order.shoot, order.close, order.moves) == (4, None, moves)


def test_the_dead_neither_flee_nor_return_nor_heal(tab):
    for line in ("orc1 dead", "orc2 =0", "orcs flee", "orcs return", "orcs +1"):
        tab.quick(line)
    orcs = [tab[f"Orc {number}"] for number in (1, 2, 3)]
    assert [(each.status, each.hp) for each in orcs] == [("dead", 0), (None, 1), (None, 5)]
    assert "Orc 3: fled" in tab.log


def test_the_preview_says_when_a_word_is_only_a_reminder(tab):
    assert "does not put anyone out" in text(tab.client.get(f"{tab.url}quick/?q=orc3 paries"))


def test_the_preview_tells_the_outcome_and_changes_nothing(tab):
    assert "Orc 3 takes 5 damage. Orc 3 falls." in text(
        tab.client.get(f"{tab.url}quick/?q=orc3 -5")
    )
    assert tab["Orc 3"].hp == 5


@pytest.mark.parametrize(
    ("line", "first"), [("au", "aude"), ("orc1 asl", "orc1 asleep"), ("orc1 > m", "orc1 > mordo")]
)
def test_completion(tab, line, first):
    assert tab.client.get(f"{tab.url}quick/", {"q": line}).context["completions"][0] == first
