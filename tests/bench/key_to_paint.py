"""Key press to paint in Chromium, beside an empty htmx swap from the same server."""

from dataclasses import dataclass
from statistics import median, quantiles

from ..browser.chromium import Screen
from ..server import HttpTab

STRETCHES, ACTIONS_A_STRETCH = 10, 12

# From the key event's own timestamp to the first task after the frame that shows the answer.
STOPWATCH = """
let pressed, stop;
window.lap = null;
addEventListener("keydown", (event) => {
  pressed = event.timeStamp;
  window.lap = new Promise((resolve) => (stop = resolve));
}, true);
addEventListener("htmx:beforeRequest", (event) => event.detail.xhr.addEventListener("loadend", () =>
  requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => {
      const request = performance.getEntriesByType("resource").at(-1);
      stop([performance.now() - pressed, request.duration]);
    };
    channel.port2.postMessage(0);
  })));
"""

# F2 posts to a view that does nothing and swaps in its one word, with no delay.
EMPTY_SWAP = """() => {
  document.body.insertAdjacentHTML("beforeend", `<p id="empty" hx-post="/empty/" hx-trigger="empty"
    style="position: fixed; top: 0; left: 50%"></p>`);
  const word = document.getElementById("empty");
  htmx.process(word);
  addEventListener("keydown", (event) => event.key === "F2" && htmx.trigger(word, "empty"));
}"""


@dataclass
class Timing:
    baseline: float
    median: float
    slow: float
    count: int
    browser_only: float  # the median action, had the server answered as fast as for the swap


def kilobytes(browser, url):
    screen, responses = Screen(browser), []
    screen.page.on("response", lambda response: responses.append(response))
    screen.open(url)
    total = sum(len(response.body()) for response in responses)
    screen.page.close()
    return total / 1000


def measure(browser, server, size, expanded):
    """Stretches of Enter spread over the fight's first rounds, alternating with the empty swap."""
    url = server.demo("--figures", str(size))
    fight = Screen(browser)
    fight.page.add_init_script(STOPWATCH)
    fight.open(url).press(*["g"] * expanded)
    assert fight.has(".member") == expanded
    actions, swaps = [], []
    for _ in range(STRETCHES):
        version = fight.open(url).version
        fight.page.evaluate(EMPTY_SWAP)
        swaps += _laps(fight, "F2")
        actions += _laps(fight, "Enter")
        assert fight.version == version + ACTIONS_A_STRETCH
        _skip_ahead(url, size)
    fight.page.close()
    totals, empty_request = [total for total, _ in actions], median(wait for _, wait in swaps)
    return Timing(
        median(total for total, _ in swaps),
        median(totals),
        quantiles(totals, n=20)[-1],
        len(totals),
        median(total - wait for total, wait in actions) + empty_request,
    )


def _laps(screen, key):
    laps = []
    for index in range(ACTIONS_A_STRETCH):
        # A pause that drifts, so that presses fall at every point of a frame.
        screen.page.wait_for_timeout(60 + index * 17 / ACTIONS_A_STRETCH)
        screen.page.keyboard.press(key)
        laps.append(screen.page.evaluate("lap"))
    return laps


def _skip_ahead(url, size):
    """Untimed play, so that a fight of any size is measured over the same rounds and steps."""
    actions = ACTIONS_A_STRETCH * (size // 25 - 1)
    HttpTab(url).get(f"skip/{actions}/")
