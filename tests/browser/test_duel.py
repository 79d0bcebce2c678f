def test_build_a_fighter_and_duel_the_master_to_the_end(screen, server, assert_accessible):
    page = screen.open(server.url).page

    page.get_by_label("Campaign name").fill("Tourney")
    page.get_by_role("button", name="Create campaign").click()
    page.get_by_role("link", name="Duels").click()
    page.get_by_role("link", name="Build a fighter").click()
    page.get_by_label("Name").fill("Sir Odo")
    page.get_by_label("DX 5").check()
    page.wait_for_selector("text=This costs 14 build points, and the limit is 13.")
    page.get_by_label("ARMOR 1").check()
    page.wait_for_selector("text=13 of 13 points spent")
    page.wait_for_selector("#best li")
    assert_accessible()
    page.get_by_role("button", name="Save the fighter").click()
    page.get_by_role("button", name="Start the duel").click()
    page.wait_for_url("**/fights/*/")
    screen.press("Enter", "i")
    assert "%" in screen.text("#question details")
    assert_accessible()
    for turn in range(300):
        if screen.over:
            break
        if screen.has("[name=sword]"):
            screen.press(str(turn % 6 + 1), *[str(turn % 3 + 7)] * screen.has("[name=block]"))
        screen.press("Enter")
        assert not screen.has("#notice") and not screen.has(".picks :checked")
    assert screen.asking.startswith("Victory to")
    assert screen.has("#graph polyline") and screen.has("#chart mark")
    assert screen.has('#sheets [aria-label="HITS 0"]')
    assert_accessible()
