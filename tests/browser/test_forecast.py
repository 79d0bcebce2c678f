from .mishaps import answer_with


def test_a_forecast_fills_in_searches_and_is_cancelled(screen, server, assert_accessible):
    page, fight = screen.page, server.demo()
    page.set_default_timeout(90_000)  # workers give way to everything else on the machine

    def check(theme):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        assert_accessible()

    screen.open(f"{fight}forecast/?trials=100000")
    page.get_by_role("heading", name="Chance of winning").wait_for()
    check("light")
    page.get_by_role("button", name="Cancel").click(delay=500)  # a slow click, across two polls
    page.get_by_text("Cancelled after").wait_for()
    assert "Brannoc" in screen.text(".falls")
    assert not page.get_by_role("button", name="Cancel").is_visible()

    page.fill("[name=trials]:visible", "20")
    page.get_by_role("button", name="Run again").click()
    page.get_by_text("20 trials from seed 1").wait_for()
    page.get_by_role("button", name="Find the number").click()
    assert "× Orc" in screen.text(".verdict") and "There are 6 now" in screen.text(".verdict")
    assert page.locator(".tried .nearest").count() == 1
    check("light")
    check("dark")


def test_a_refused_request_shows_the_apps_own_sentence(screen, server):
    page = screen.open(f"{server.demo()}forecast/?trials=10").page
    cause = "The disk is <b>full</b>."
    answer_with(page.locator("form", has_text="Find the number"), 503, cause)
    page.get_by_role("button", name="Find the number").click()
    page.get_by_text(cause).wait_for()
    page.get_by_role("button", name="Find the number").click()
    page.locator("#failure").wait_for(state="hidden")
