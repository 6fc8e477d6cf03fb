"""Playing at the table, through the routes or in a page."""

import re
import subprocess
import time
from contextlib import contextmanager

import httpx2
from playwright.sync_api import expect

PASSIVE = ("check", "call", "bring-in", "decline", "stand", "wager", "discard", "hit", "show", "raise")
PASSIVE += ("pay", "pass", "expose", "declare", "set", "stay")
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
TURN = """() => document.querySelector('#room:not([data-waiting="computer"], [aria-busy])')?.dataset.waiting"""
OUT_OF_VIEW = """() => [...document.querySelectorAll(
    "#felt :is(.card, .plate, .total, .chips, .stake, .badge), #actions button:not(.games *), .games, #amount, #prompt,"
    + "#result li, #help .advice, .pay-tables .paid, #wild:not(:empty), #news li")]
  .filter((node) => {
    const box = node.getBoundingClientRect();
    const frames = [node.closest(".stage, #help, #result, #pays, #news"), node.closest("#result")?.parentElement]
      .filter(Boolean);
    const screen = { top: 0, left: 0, bottom: innerHeight, right: innerWidth };
    return [screen, ...frames.map((frame) => frame.getBoundingClientRect())].some((frame) =>
      Math.max(frame.top - box.top, box.bottom - frame.bottom, frame.left - box.left, box.right - frame.right) > 4);
  })
  .map((node) => `${node.className} ${node.textContent}`)"""
OVERLAPS = """() => {
  const boxes = [...document.querySelectorAll(".seat, .board, .dealer")].map((node) => node.getBoundingClientRect());
  const cross = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const outside = document.documentElement.scrollWidth > innerWidth || boxes.some((box) => box.left < 0);
  return outside || boxes.some((a, at) => boxes.slice(at + 1).some((b) => cross(a, b)));
}"""


@contextmanager
def serving(program, port=0, **more):
    """A `rulekit serve` of the test's own on a free loopback port: its process and its URL."""
    command = [*program, "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **more) as process:
        try:
            yield process, re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        finally:
            process.kill()


def start(client, variant, people=1, computers=0, bot="caller", stacks=None, **more):
    players = [{} for _ in range(people)] + [{"bot": bot} for _ in range(computers)]
    for player, stack in zip(players, stacks or (), strict=False):
        player["stack"] = stack
    response = client.post("/api/tables", json={"variant": variant, "players": players, **more})
    assert response.status_code == 201, response.text
    return response.json()


def post(client, state, route, **body):
    return client.post(f"/api/tables/{state['id']}/{route}", json={"version": state["version"], **body})


def step(client, state, random=None):
    """Do whatever the table waits for, passively or at random, and return the new state."""
    route, body = {"computer": "advance", "curtain": "look", "deal": "deal", "person": "act"}[state["waiting"]], {}
    if route == "act":
        options = {option["name"]: option for option in state["options"]}
        option = random.choice(state["options"]) if random else next(options[n] for n in PASSIVE if n in options)
        body["action"] = option["name"]
        if "only" in option:
            body["cards"] = random.choice(option["only"]) if random else option["only"][0]
        elif among := next((key for key in ("cards", "choices") if option[key] is not None), None):
            body[among] = option[among][: random.randint(option["min"], option["max"]) if random else option["min"]]
        elif option["min"] is not None and random:
            body["amount"] = random.choice([option["min"]] * 5 + [option["max"]])
    response = post(client, state, route, **body)
    assert response.status_code == 200, response.text
    return response.json()


def until(client, state, action):
    """Play passively until a person may take this action."""
    while action not in [option["name"] for option in state["options"]]:
        assert state["waiting"] != "deal"
        state = step(client, state)
    return state


def finish(client, state):
    while state["waiting"] != "deal":
        state = step(client, state)
    return state


class PageClient:
    """Enough of an HTTP client for `start` and a `Party`, on the server that a page's relative links lead to."""

    def __init__(self, page):
        self.page = page

    def request(self, method, path, json, headers=None):
        response = self.page.request.fetch(path, method=method, headers=headers, data=json)
        return httpx2.Response(response.status, content=response.body())

    def post(self, path, json):
        return self.request("POST", path, json)


def sit_down(page, variant, **set_up):
    """Open a table without going through the lobby."""
    return show(page, start(PageClient(page), variant, **set_up))


def show(page, state):
    """Open a table that was started, and perhaps played, through the routes."""
    page.goto(f"/table/{state['id']}")
    return wait_for_turn(page)


def open_form(page, variant):
    """Open a game's form in the lobby, with the keyboard on Start."""
    page.goto(f"/?new={variant}")
    expect(page.locator("#start")).to_be_focused()


def resize(page, screen):
    page.set_viewport_size(screen)
    page.wait_for_function("({ width, height }) => innerWidth === width && innerHeight === height", arg=screen)
    page.evaluate(NEXT_FRAME)


def wait_for_turn(page):
    """Wait until the table needs a person, and return what for: `person`, `curtain` or `deal`."""
    return page.wait_for_function(TURN, polling=10).json_value()


def press(page, name):
    """Press a button under the table by the keyboard, which is never made to wait, and wait for the next turn."""
    page.locator("#actions").get_by_role("button", name=name).press("Enter")
    return wait_for_turn(page)


def click(page, name):
    """Like `press`, with the mouse."""
    page.locator("#actions").get_by_role("button", name=name).click()
    return wait_for_turn(page)


def answer(page, label):
    """Press a button of the question that is being asked."""
    page.locator("dialog[open]").last.get_by_role("button", name=label, exact=True).click()


def press_again(page, key):
    """Press a key on purpose, though it was also the last: another key in between tells the guard so."""
    page.keyboard.press("Shift")
    page.keyboard.press(key)


def cards(page, where):
    return page.locator(f"{where} .card[data-card]").evaluate_all("all => all.map(card => card.dataset.card)")


def buttons(page):
    return [" ".join(text.split()) for text in page.locator("#actions .moves button").all_inner_texts()]


def ask_for_help(page):
    page.click("#help-button")
    expect(page.locator("#help .advice")).to_be_visible()
    page.evaluate(NEXT_FRAME)


@contextmanager
def time_stopped(page):
    """Stop the date and the animations, which time a button's wait after a tap. Gives a function that moves both on."""
    session = page.context.new_cdp_session(page)
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.clock.set_fixed_time(1000)

    def move_on(milliseconds):
        page.clock.set_fixed_time((page.evaluate("Date.now()") + milliseconds) / 1000)
        page.evaluate("(more) => document.getAnimations().forEach((one) => (one.currentTime += more))", milliseconds)
        page.evaluate(NEXT_FRAME)

    yield move_on
    session.send("Animation.setPlaybackRate", {"playbackRate": 1})


def tap_twice(page, spot, gap=500):
    """Two taps, by a clock that a slow machine cannot stretch."""
    with time_stopped(page) as move_on:
        page.touchscreen.tap(*spot)
        wait_for_turn(page)
        # Taps that are really closer than this reach the page as one double click.
        page.wait_for_timeout(gap)
        move_on(gap)
        page.touchscreen.tap(*spot)
        return wait_for_turn(page)


def hold_requests(page, pattern, times=None):
    """Keep the page's requests from the server. Gives the list in which they wait."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=times)
    return held


def caught(page, held):
    """The next request that a route of the page's puts in a list. Playwright hears of it only while it is called."""
    deadline = time.monotonic() + 60
    while not held:
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)
    return held.pop(0)


def middle(page, name):
    box = page.locator("#actions").get_by_role("button", name=name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def play_turn(page):
    """Check, call, pay, decline or stand, picking as few cards as are allowed."""
    offered = page.locator("#actions [data-action]").evaluate_all("all => all.map(each => each.dataset.action)")
    action = next(name for name in PASSIVE if name in offered)
    button = page.locator(f'#actions [data-action="{action}"]').first
    if action == "set":
        button = page.locator("#usual-way")
    elif action in ("pass", "expose") or (action == "discard" and button.inner_text() == "Discard"):
        least = next(int(word) for word in page.inner_text("#prompt").split("choose")[-1].split() if word.isdigit())
        for place in range(least):
            page.locator(".pick").nth(place).press("Space")
    # By the keyboard, since a click on the same spot would be made to wait.
    button.press("Enter")


def play_round(page):
    """Play passively to the end of the round."""
    while (waiting := wait_for_turn(page)) != "deal":
        if waiting == "curtain":
            press(page, "Show my cards")
        else:
            play_turn(page)
    expect(page.locator("#result li").first).to_be_visible()
