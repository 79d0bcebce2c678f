"""Chromium on a fight, for the browser tests and the benchmark."""

import os
import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")

# The address bar's popups and the spare renderer each cost a new window a process. Chromium reads
# only the last such list, so this repeats what matters of Playwright's: no traffic, no lost keys.
LEAN = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,PaintHolding,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,DestroyProfileOnBrowserClose,SpareRendererForSitePerProcess"
)


def find():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright, *options):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    return playwright.chromium.launch(executable_path=find(), args=[*quiet, *options])


class Screen:
    def __init__(self, browser):
        self.page = browser.new_page(viewport={"width": 1366, "height": 768})
        self.page.set_default_timeout(15_000)
        self.presses, self.errors = 0, []
        self.page.on("pageerror", lambda error: self.errors.append(error))

    def open(self, url):
        self.page.goto(url)
        self.await_a_frame()
        return self

    def await_a_frame(self):
        """A page can load before it is first drawn, and only then does `autofocus` take effect."""
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def settle(self):
        self.page.wait_for_function("!document.getElementById('board').ariaBusy")

    def press(self, *keys):
        """Without waiting between keys, as a quick typist would."""
        for key in keys:
            self.page.keyboard.press(key)
        self.presses += len(keys)
        self.settle()

    def enter(self, line):
        self.press(*line, "Enter")

    def text(self, selector):
        return self.page.inner_text(selector)

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    @property
    def asking(self):
        return self.text("#asking")

    @property
    def version(self):
        return int(self.page.get_attribute("#board", "data-version"))

    @property
    def over(self):
        return self.page.get_attribute("#board", "data-state") == "over"
