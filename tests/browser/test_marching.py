"""The marching order and the wandering tables, as a referee uses them."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def campaign(screen, server):
    """The address of the sample campaign."""
    screen.open(server.demo())
    return server.url + screen.page.get_attribute(".masthead nav a:nth-of-type(2)", "href")


def ranks(page):
    return [each.locator("b").all_inner_texts() for each in page.locator(".rank").all()]


def test_the_order_is_arranged_by_keys_by_clicks_and_by_dragging(
    screen, campaign, assert_accessible
):
    for name in ("Aude", "Bran", "Cole", "Dara"):
        page = screen.open(f"{campaign}roster/add/").page
        page.fill("#id_name", name)
        page.fill("#id_max_hp", "6")
        with page.expect_navigation():
            page.keyboard.press("Enter")
    screen.open(f"{campaign}marching/")
    said = page.locator("#said")
    assert ranks(page) == [["Aude", "Bran", "Cole"], ["Dara"]]
    page.locator(".marcher").first.focus()
    for key in ("ArrowRight", "ArrowUp"):
        page.keyboard.press(key)
    expect(said).to_have_text("Aude is in rank 1 of 3, place 1.")
    expect(page.locator(":focus b")).to_have_text("Aude")
    assert_accessible()

    page.locator(".marcher").last.drag_to(page.locator(".rank .place").first)
    expect(said).to_contain_text("Dara is in rank 1")
    assert ranks(page) == [["Aude", "Dara"], ["Bran", "Cole"]]

    page.locator(".marcher").first.press("Enter")
    page.locator(".marcher").last.click()
    expect(said).to_contain_text("Aude is in rank 2")
    page.reload()
    assert ranks(page) == [["Cole", "Dara"], ["Bran", "Aude"]]


def test_a_table_is_previewed_as_it_is_typed(screen, campaign, assert_accessible):
    page = screen.open(f"{campaign}wandering/new/").page
    page.fill("#id_name", "The crypts")
    page.fill("#id_text", "1-2 2d4 goblins\n3 1d6 gouls\n4 an ogre and 2 wolves")
    expect(page.locator("#preview")).to_contain_text("Ogre (1), Wolf (2)")
    page.click("text=Save table")
    expect(page.locator(".notice")).to_contain_text("The line for 3 names no known monster.")
    assert_accessible()


def test_a_ready_firing_schedule_ticks_its_steps(screen, campaign, assert_accessible):
    page = screen.open(f"{campaign}rules/").page
    ticked = "all => all.map(box => box.name + box.value).join(' ')"
    for name, steps in (
        ("Two shots", "bow1 bow4 light_crossbow1 heavy_crossbow1 other1"),
        ("Three shots", "bow1 bow3 bow5 light_crossbow1 light_crossbow4 heavy_crossbow1 other1"),
    ):
        page.get_by_role("button", name=name).click()
        assert page.eval_on_selector_all(".schedules :checked", ticked) == steps
    with page.expect_navigation():
        page.click("text=Save house rules")
    screen.open(f"{campaign}rules/")
    expect(page.locator("[aria-pressed=true]")).to_contain_text("Three shots")
    assert_accessible()
