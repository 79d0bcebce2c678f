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
    channel.port1.onmessage = () => stop(performance.now() - pressed);
    channel.port2.postMessage(0);
  })));
"""

# The least that htmx can do: a key, a request that runs no view, and one word swapped.
EMPTY_SWAP = """([script, path]) => new Promise((resolve) => {
  document.head.innerHTML = `<meta name="htmx-config" content='{"defaultSettleDelay": 0}'>`;
  document.body.innerHTML = `<p hx-get="${path}" hx-trigger="keydown from:body"
                                hx-select="nothing" hx-swap="beforeend">0</p>`;
  const word = document.querySelector("p");
  word.addEventListener("htmx:afterSwap", () => word.textContent++);
  const tag = Object.assign(document.createElement("script"), { src: script });
  tag.onload = () => resolve(htmx.process(document.body));
  document.head.append(tag);
})"""


@dataclass
class Timing:
    baseline: float
    median: float
    slow: float
    count: int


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
    fight, empty = Screen(browser), Screen(browser)
    for screen in (fight, empty):
        screen.page.add_init_script(STOPWATCH)
    fight.open(url).press(*["g"] * expanded)
    assert fight.has(".member") == expanded
    htmx = fight.page.get_attribute("script[src*=htmx]", "src")
    empty.open(server.url).page.evaluate(EMPTY_SWAP, [htmx, "/static/icon.svg"])
    actions, swaps = [], []
    for _ in range(STRETCHES):
        version = fight.open(url).version
        actions += _laps(fight)
        assert fight.version == version + ACTIONS_A_STRETCH
        swaps += _laps(empty)
        if size > 25:
            _skip_ahead(url, size)
    for screen in (fight, empty):
        screen.page.close()
    return Timing(median(swaps), median(actions), quantiles(actions, n=20)[-1], len(actions))


def _laps(screen):
    screen.page.bring_to_front()
    laps = []
    for index in range(ACTIONS_A_STRETCH):
        # A pause that drifts, so that presses fall at every point of a frame.
        screen.page.wait_for_timeout(60 + index * 17 / ACTIONS_A_STRETCH)
        screen.page.keyboard.press("Enter")
        laps.append(screen.page.evaluate("lap"))
    return laps


def _skip_ahead(url, size):
    """Untimed play, so that a large fight is also measured in its moves and its melee."""
    tab = HttpTab(url)
    for _ in range(size * 3 // 25):
        tab.send("group" if 'value="group"' in tab.html else "accept")
