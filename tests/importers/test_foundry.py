import json

from .common import cells, one, read, said, table


def weapon(name, damage, times=1, pattern="red", **more):
    system = {"damage": damage, "pattern": pattern, "counter": {"max": times}, **more}
    return {"name": name, "type": "weapon", "system": system}


def actor(name="Fen Brute", key="system", items=(), kind="monster", **changed):
    system = {
        "hp": {"hd": "6d8+3", "value": 30, "max": 30},
        "ac": {"value": 4},
        "aac": {"value": 15},
        "thac0": {"value": 13},
        "movement": {"base": 60.0},
        "details": {"morale": "10 "},
    }
    return {"_id": name, "name": name, "type": kind, key: system | changed, "items": list(items)}


def test_a_monster():
    items = [
        weapon("Talon", "1d6", 2),
        weapon("Bite", "1d10"),
        weapon("Crossbow, heavy", "1d8", pattern="green"),
        {"name": "Regrowth", "type": "ability"},
    ]
    draft = one(json.dumps(actor(items=items), indent=2).encode())
    notes = draft.cells.pop("notes")
    assert draft.cells == {
        **{"name": "Fen Brute", "armor_class": "4", "hd": "6+3", "hit_points": "30", "move": "6"},
        **{"morale": "10", "thac0": "13", "attacks": "3", "damage": "1d6"},
        **{"weapon": "small_claws", "missile": "heavy_crossbow", "missile_damage": "1d8"},
    }
    assert "Regrowth" in notes and "Bite (1d10)" in notes


def test_odd_values_are_warnings():
    odd = actor(
        items=[weapon("Bite", "id8")],
        details={"morale": "Varies"},
        movement={"base": None},
        thac0={"value": 19},
    )
    draft = one(json.dumps(odd))
    assert cells(draft, "armor_class", "morale", "damage", "move") == ("4", None, None, None)
    assert [said(draft, field) for field in ("morale", "damage", "thac0")] == ["warning"] * 3


def test_a_character():
    items = [
        weapon("Dagger", "1d4"),
        weapon("Mace", "1d6", equipped=True),
        {"name": "Light", "type": "spell"},
    ]
    details = {"class": "Cleric", "level": 2, "xp": {"value": 1600}}
    hp = {"hd": "2d6", "value": 5, "max": 9}
    draft = one(json.dumps(actor("Odo", items=items, kind="character", details=details, hp=hp)))
    keys = ("character_class", "level", "hit_points", "wounds", "weapon", "damage", "spells")
    assert cells(draft, *keys) == ("cleric", "2", "9", "4", "mace", "1d6", "Light")
    assert (draft.role, draft.cells["experience"]) == ("character", "1600")


def test_an_older_pack_is_a_journal():
    lines = [
        json.dumps(actor("Changed", "data")),
        json.dumps(actor("Deleted", "data")),
        '{"name": "Cut sh',
        json.dumps({"_id": "x", "name": "Rope", "type": "item", "data": {}}),
        json.dumps(actor("Changed", "data", ac={"value": 2})),
        json.dumps({"_id": "Deleted", "$$deleted": True}),
    ]
    assert table("\n".join(lines), "name", "armor_class") == [("Changed", "2")]
    damaged, others = read("\n".join(lines)).notices
    assert "line 3" in damaged and "Rope" in others


def test_a_list_of_actors_and_a_list_of_plain_objects():
    assert table(json.dumps([actor("A"), actor("B")]), "name") == [("A",), ("B",)]
    plain = [{"name": "Orc", "armor_class": 6, "hit_dice": "1+1", "hp": None}]
    assert table(json.dumps(plain), "name", "armor_class", "hd") == [("Orc", "6", "1+1")]
