def stall(screen):
    """Hold back every request until the returned function is called."""
    waiting = []
    screen.page.route("**/act/", lambda route: waiting.append(route))

    def release():
        while not waiting:
            screen.page.wait_for_timeout(20)
        screen.page.unroute("**/act/")
        screen.settle()

    return release


def test_keys_typed_ahead_are_applied_in_order(shooting):
    version, release = shooting.version, stall(shooting)
    typed = [*"11", "Enter", "1", "Enter", *"/wre", "Tab", *"-3", "Enter", "t", *"og", "Enter", "m"]
    for key in [*typed, *"/note burnt", "Enter"]:
        shooting.page.keyboard.press(key)
    assert shooting.version == version
    release()
    shooting.page.wait_for_selector("text=Note: burnt")
    assert [
        line[3:].strip() for line in shooting.page.locator("#recent li").all_text_contents()[:5]
    ] == [
        "Note: burnt",
        "Odo shoots Ogre: by the referee’s word, a miss.",
        "Odo turns on Ogre.",
        "Wren takes 3 damage.",
        "Aude shoots Orc 1: 11 against 6, a hit for 1.",
    ]


def test_keys_behind_a_refusal_are_shown_and_not_misapplied(shooting):
    version, release = shooting.version, stall(shooting)
    for key in [*"13", "Enter", "4", "Enter"]:
        shooting.page.keyboard.press(key)
    release()
    assert "2d6 cannot show 13" in shooting.text("#notice")
    assert "not applied: 4 Enter" in shooting.text("#notice")
    assert (shooting.version, shooting.page.input_value("#roll")) == (version, "13")


def test_hold_hit_undo_and_redo(shooting):
    shooting.press("x", "h")
    assert shooting.asking == "Odo hits Orc archer 1"
    shooting.press("u", "u")
    assert shooting.asking == "Aude shoots Orc 1"
    shooting.press("U")
    assert "Aude holds fire." in shooting.text("#recent")


def test_a_double_click_and_a_held_key_each_advance_once(shooting):
    page, version = shooting.page, shooting.version
    page.get_by_role("button", name="Miss").hover()
    for count in (1, 2):  # the second lands after the answer, on a fresh and valid form
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        shooting.settle()
    for _ in range(4):
        page.keyboard.down("m")
        shooting.settle()
    assert shooting.version == version + 2


def test_after_a_click_enter_answers_the_prompt(shooting):
    shooting.press("m")
    shooting.page.get_by_role("button", name="Undo").click()
    shooting.press("2", "Enter")
    assert shooting.asking.startswith("Odo shoots")


def test_allow_anyway_by_keyboard(shooting):
    shooting.enter("/aude casts Light")
    assert "did not declare" in shooting.text("#notice")
    shooting.press("Enter")
    assert "Overruled" in shooting.text("#recent")


def test_the_order_form_previews_its_cost_as_it_changes(shooting):
    shooting.press("o")
    shooting.page.select_option("#panel-move", "move")
    shooting.page.select_option("#panel-when", "2")
    shooting.page.wait_for_selector("#cost:text('Aude loses steps 2 and 3.')")


def test_groups_open_by_key_and_by_click(shooting):
    shooting.press("g")
    assert shooting.page.locator(".member").count() == 9
    shooting.page.get_by_role("button", name="Members of Orc 1–6").click()
    shooting.settle()
    assert shooting.page.locator(".member").count() == 3


def test_typing_on_past_a_warning_does_not_overrule_it(shooting):
    shooting.enter("/aude casts Light")
    shooting.enter("2")
    assert "Overruled" not in shooting.text("#recent")
    assert "Aude shoots Orc 1: 2 against 6" in shooting.text("#recent")


def test_focus_and_scroll_stay_put(screen, server):
    screen.open(server.demo("--figures", "200")).press("g", "Enter", "Enter", "Enter")
    screen.page.eval_on_selector(".roster", "roster => roster.scrollTop = 900")
    screen.page.wait_for_timeout(200)
    place = "[document.querySelector('.roster').scrollTop, scrollY, document.activeElement.id]"
    before = screen.page.evaluate(place)
    screen.press("m", "m", "u")
    assert screen.page.evaluate(place) == before == [before[0], 0, "roll"]
    assert before[0] > 500


def test_a_dead_server_shows_a_banner_and_the_retry_applies_once(shooting, server):
    version = shooting.version
    server.kill()
    shooting.press("m")
    assert shooting.page.is_visible("#failure")
    server.start()
    shooting.press("Enter")
    assert (shooting.version, shooting.page.is_visible("#failure")) == (version + 1, False)


def test_retrying_an_action_whose_answer_was_lost_does_not_double_it(shooting):
    version = shooting.version
    shooting.page.route("**/act/", lambda route: (route.fetch(), route.abort()), times=1)
    shooting.press("m")
    shooting.page.click("#retry")
    shooting.page.wait_for_selector("text=already saved")
    assert shooting.version == version + 1
