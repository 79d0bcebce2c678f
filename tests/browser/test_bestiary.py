"""Choosing from a bestiary that is searched and paged on the server."""

import pytest

expect = pytest.importorskip(
    "playwright.sync_api", reason="needs playwright, from the dev group"
).expect


def test_the_picker_keeps_choices_across_searches_filters_and_pages(
    screen, server, assert_accessible
):
    page = screen.open(f"{server.demo()}enlist/").page
    chosen = page.locator("#chosen label")
    page.get_by_label("Acolyte").fill("2")
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#pages")).to_contain_text("Entries 51 to 100")
    page.get_by_label("Power").select_option("drain")
    expect(page.locator("#entries label")).to_have_text(["Spectre", "Vampire", "Wight", "Wraith"])
    page.focus("#q")

    # Without waiting for any answer. The last line finds nothing, so the form is not sent.
    page.keyboard.type("3 goblins\n2 wigh\n4 zzz\n\n")
    expect(page.locator("#trouble")).to_contain_text("“zzz”")
    expect(chosen).to_have_text(["Acolyte", "Goblin", "Wight"])
    assert page.input_value("#q") == "4 zzz"
    assert_accessible()

    # One that is found only by its notes is a guess, so that holds the form back too.
    page.fill("#q", "")
    page.keyboard.type("specter\n\n")
    expect(page.locator("#trouble")).to_contain_text("The nearest is Spectre")

    page.fill("#q", "wraith")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Wraith")).to_be_focused()
    page.keyboard.type("2")
    page.fill("#q", "")
    with page.expect_navigation():
        page.keyboard.type("5 wolves\n\n")
    rows = screen.text("#rows")
    for group in ("Acolyte 1–2", "Goblin 1–3", "Wight 1–2", "Wraith 1–2", "Wolf 1–5"):
        assert group in rows


def test_the_bestiarys_page_narrows_as_one_types_and_back_returns_to_it(screen, server):
    server.demo()
    page = screen.open(f"{server.url}/campaigns/1/bestiary/").page
    page.get_by_label("Search").press_sequentially("lycanthropes")
    page.get_by_label("Dungeon level").select_option("4")
    expect(page.locator("#entries a")).to_have_text(["Wereboar", "Werewolf"])
    page.get_by_role("link", name="Werewolf").click()
    page.go_back()
    expect(page.locator("#entries a")).to_have_text(["Wereboar", "Werewolf"])
