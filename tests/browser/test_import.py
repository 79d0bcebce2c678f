import pytest

from ..importers.common import SAMPLES


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_paste_upload_correct_and_save(screen, server, theme):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="needs axe").Axe()
    page = screen.page
    page.emulate_media(color_scheme=theme)

    def check():
        results = axe.run(page)
        assert results.violations_count == 0, results.generate_report()

    server.demo()
    screen.open(f"{server.url}/campaigns/1/import/")
    check()
    page.fill("#text", "Adder: AC 14, HD 1, ML 17")
    page.set_input_files("#files", SAMPLES / "party-from-excel.csv")
    page.get_by_role("button", name="Preview").click()
    page.locator("summary").first.click()
    check()
    # Enter checks, and does not save.
    page.get_by_label("Morale of Adder").fill("13")
    page.keyboard.press("Enter")
    page.wait_for_selector("[aria-invalid]:focus")
    page.get_by_label("Morale of Adder").fill("7")
    page.get_by_role("button", name="Save").click()
    page.wait_for_selector(".listing")
    assert screen.text("[role=status]") == "4 added to the roster and 1 added to the bestiary."
    check()
