def test_a_referee_changes_a_cell_adds_a_weapon_and_puts_things_back(
    screen, server, assert_accessible
):
    page = screen.page

    server.demo()
    screen.open(f"{server.url}/campaigns/1/tables/")
    page.get_by_role("link", name="Your own weapons").click()
    page.get_by_label("Name").fill('Bec, "de" corbin')
    page.get_by_label("Start from a copy of").select_option("Halberd")
    assert_accessible()
    page.get_by_role("button", name="Add the weapon").click()

    page.get_by_label('Bec, "de" corbin: plate', exact=True).fill("5")
    page.get_by_label("Sword: chain", exact=True).fill("60")
    page.keyboard.press("Enter")
    assert "from 2 to 12" in screen.text("[role=alert]")
    assert_accessible()
    page.get_by_label("Sword: chain", exact=True).fill("6")
    page.keyboard.press("Enter")
    page.wait_for_url("**/tables/#melee")
    assert "5 83%" in screen.text("#melee .own")
    assert page.locator("#melee td mark").all_inner_texts() == ["6"]
    assert_accessible()

    with page.expect_navigation():
        page.locator("#melee").get_by_role("button", name="Use the other reading").first.click()
    assert page.locator("#melee .printed").all_inner_texts() == ["printed 1", "printed 8"]
    with page.expect_navigation():
        page.get_by_role("button", name="Put back all 2").click()
    assert not screen.has("#melee mark") and screen.has("#melee .own")

    # No table may be cut off, on the screen or on A4 paper between its margins.
    cut_off = "[...document.querySelectorAll('.grids')].filter(g => g.scrollWidth > g.clientWidth)"
    assert page.evaluate(f"{cut_off}.map(g => g.className)") == []
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 703, "height": 1000})
    assert page.evaluate(f"{cut_off}.map(g => g.className)") == []
