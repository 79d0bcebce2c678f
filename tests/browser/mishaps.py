"""Things that go wrong with a page's next request.

They are staged inside the page. Playwright's `page.route`, switched on in an open page, now and
then lets the next request through untouched.
"""

STALL = """() => {
  const { send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function (body) {
    XMLHttpRequest.prototype.send = send;
    window.sendStalled = () => send.call(this, body);
  };
}"""

LOSE_THE_ANSWER = """() => addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  xhr.onreadystatechange = () => xhr.readyState === xhr.HEADERS_RECEIVED && xhr.abort();
}, { once: true })"""

ANSWER_WITH = """(sender, answer) => sender.addEventListener("htmx:beforeSend", ({ detail }) => {
  for (const [name, value] of Object.entries(answer))
    Object.defineProperty(detail.xhr, name, { value });
}, { once: true })"""


def stall(screen):
    """Hold the request back until the returned function is called, which fails if none came."""
    screen.page.evaluate(STALL)

    def release():
        screen.page.evaluate("sendStalled()")
        screen.settle()

    return release


def lose_the_answer(screen):
    """The server acts on the request, and the page never learns of it."""
    screen.page.evaluate(LOSE_THE_ANSWER)


def answer_with(sender, status, text):
    """What the page reads, in place of the real answer to this element's request."""
    sender.evaluate(ANSWER_WITH, {"status": status, "response": text, "responseText": text})
