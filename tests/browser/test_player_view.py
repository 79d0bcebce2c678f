def test_it_follows_actions_and_undo_and_recovers_from_a_restart(shooting, browser, server):
    with shooting.page.expect_popup() as opened:
        shooting.page.get_by_role("link", name="Player view").click()
    players = opened.value
    headline = players.locator("h1")
    headline.filter(has_text="Aude shoots Orc 1").wait_for()
    assert "Lurker" in shooting.text("#rows") and "Lurker" not in players.content()
    shooting.press("m")
    headline.filter(has_text="Odo shoots").wait_for()

    server.kill()
    players.get_by_text("Waiting for the app").wait_for()
    server.start()
    shooting.press("u")
    headline.filter(has_text="Aude shoots Orc 1").wait_for()
    assert players.inner_text("#waiting") == ""
    assert players.evaluate("players.scrollHeight <= innerHeight")


def test_one_key_blanks_the_referees_screen_and_no_key_plays_behind_it(shooting):
    version, covered = shooting.version, "document.elementFromPoint(300, 200).id == 'curtain'"
    shooting.press("b", "Enter", "m", "u")
    assert shooting.page.evaluate(covered) and shooting.version == version
    shooting.press("b", "m")
    assert not shooting.page.evaluate(covered) and shooting.version == version + 1


def test_esc_does_not_lift_the_blanked_screen_but_a_click_does(shooting):
    shooting.press("b", "Escape", "Escape", "Escape", "Alt+Escape", "Control+Escape")
    assert shooting.page.evaluate("curtain.open")
    shooting.page.mouse.click(300, 200)
    assert not shooting.page.evaluate("curtain.open")
