"""The editor in a real browser, from the form to the table."""

import re

import pytest
from playwright.sync_api import expect

import rulekit
from rulekit.analysis.edge import house_edge
from rulekit.format import catalog
from rulekit.format.schema import elements
from rulekit.storage.variants import save_variant
from tests.web.editing import (
    add,
    edit,
    fill,
    from_nothing,
    mine,
    press,
    save_and_play,
    section,
    shape,
    steps,
    unfold,
    xml,
)
from tests.web.playing import play_round, sit_down

PHONE = {"width": 375, "height": 700}

pytestmark = pytest.mark.usefixtures("no_edges")


def test_stud_is_built_from_nothing_and_played(page):
    from_nothing(page, "Our Stud")
    fill(section(page, "betting"), {"Limit": "fixed", "Bet size": 4, "Most raises": 4, "First to act": "best-hand"})
    play = section(page, "play")
    add(play, "Ante")
    add(play, "Deal", {"Face down": 1, "Face up": 1})
    add(play, "Betting round", {"First to act": "lowest-card", "Bring-in": 2})
    for terms in ({}, {"Bet size": 8}, {"Bet size": 8}):
        add(play, "Deal", {"Burn first": 1, "Face up": 1})
        add(play, "Betting round", terms)
    add(play, "Showdown")
    save_and_play(page)
    assert shape(rulekit.load("our-stud")) == shape(rulekit.load("five-card-stud"))
    expect(mine(page)).to_have_count(2)
    play_round(page)
    expect(page.locator("#log")).to_contain_text("win")


def test_omaha_is_built_from_nothing_and_played(page):
    from_nothing(page, "Our Omaha")
    fill(section(page, "betting"), {"Limit": "pot-limit", "Bet size": 2})
    play = section(page, "play")
    add(add(play, "Showdown"), "Share of the pot", {"Own cards used": 2, "Board cards used": 3})
    add(play, "Blinds")
    add(play, "Deal", {"Face down": 5})
    add(play, "Betting round")
    for cards in (3, 1, 1):
        add(play, "Deal", {"Deal to": "board", "Burn first": 1, "Face up": cards})
        add(play, "Betting round")
    save_and_play(page)
    assert shape(rulekit.load("our-omaha")) == shape(rulekit.load("five-card-omaha"))
    expect(mine(page)).to_have_count(5)
    play_round(page)
    expect(page.locator("#log")).to_contain_text("win")


def test_draw_is_built_from_nothing_on_a_phone_and_played(page):
    page.set_viewport_size(PHONE)
    from_nothing(page, "Our Draw")
    fill(section(page, "betting"), {"Limit": "no-limit", "Bet size": 1, "Most raises": 4})
    fill(section(page, "betting"), {"Least raise": 1, "Greatest raise": 50})
    play = section(page, "play")
    add(play, "Deal", {"Face down": 5})
    press(add(play, "Ante"), "Move up")
    add(play, "Betting round")
    add(play, "Draw", {"Most cards": 3})
    press(add(play, "Discard"), "Remove")
    add(play, "Betting round")
    add(play, "Showdown")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    save_and_play(page)
    assert shape(rulekit.load("our-draw")) == shape(rulekit.load("five-card-draw"))
    expect(mine(page)).to_have_count(5)
    play_round(page)
    expect(page.locator("#log")).to_contain_text("win")


def test_a_new_flop_new_suits_and_buying_are_seen_at_the_table(page, deals):
    edit(page, "holdem")
    press(unfold(page, "flop").locator("[data-field=up]"), "One more")
    buy = add(section(page, "play"), "Buy cards", {"Price of a card": 3})
    for _ in range(5):
        press(buy, "Move up")
    expect(steps(page).nth(4)).to_contain_text("up to 1 card, for 3 each")
    # With no betting before the sale, no one can fold before the flop and the offer are seen.
    press(steps(page).nth(2), "Remove")
    press(page, "Night sky")
    fill(unfold(section(page, "deck"), "Moons"), {"Name": "Anchors", "Symbol": "⚓", "Colour": "purple"})
    expect(page.locator("#suit-preview")).to_contain_text("⚓")
    fill(section(page, "table"), {"Seats": 2})
    deals.cards = "Am Km Qm Jm"
    save_and_play(page)
    expect(page.locator(".board .card")).to_have_count(4)
    expect(mine(page).first).to_contain_text("⚓")
    expect(mine(page).first).to_have_accessible_name(re.compile("Anchors"))
    expect(mine(page)).to_have_count(2)
    page.locator("#actions").get_by_role("button", name="Buy a card for 3").click()
    expect(mine(page)).to_have_count(3)


def test_a_new_card_value_moves_the_edge_and_is_seen_at_the_table(page, deals):
    page.context.unroute("**/api/editor/edge")
    edit(page, "house")
    expect(page.locator("#edge-figure")).to_have_text(f"{house_edge(rulekit.load()).house_edge:.3%}")
    expect(page.locator("#edge")).to_contain_text("Exact")
    fill(unfold(page, "pictures"), {"Worth": 7})
    changed = house_edge(rulekit.load(changes={"pictures.worth": 7})).house_edge
    expect(page.locator("#edge-figure")).to_have_text(f"{changed:.3%}".replace("-", "−"))
    deals.cards = "Ks Qd 5h 6c"
    save_and_play(page)
    page.locator("#actions").get_by_role("button", name="Bet").click()
    expect(page.locator(".seat.mine .total")).to_have_text("14")


def test_saving_from_a_table_restarts_its_game(page):
    sit_down(page, "holdem", computers=4)
    old = page.url
    page.goto(f"/editor?from=holdem&table={old.rpartition('/')[2]}")
    page.get_by_label("Title").fill("Restarted")
    page.reload()
    expect(page.get_by_role("link", name="Back to the table")).to_have_attribute("href", old[old.index("/table") :])
    save_and_play(page)
    assert page.url != old
    expect(page.locator("body")).to_contain_text("Restarted")
    expect(page.locator(".seat")).to_have_count(5)


def test_every_attribute_of_the_schema_has_a_control_that_writes_it(page):
    placed = set()

    def everything(tag):
        # Each element is placed once, but `<play>` gets every step: a board can be chosen only if it deals to one.
        children = [child for child in elements()[tag].children if tag == "play" or child not in placed]
        placed.update(children)
        return f"<{tag}>{''.join(map(everything, children))}</{tag}>"

    page.route("**/api/editor/edge", lambda route: route.abort())
    edit(page, "kuhn")
    # One of each element: no game, but the form can hold it. Naming the sections keeps those of both families in view.
    text = re.sub(r"<(points|betting)>", r'<\1 name="\1">', everything("variant"))
    text = text.replace("<suit>", '<suit letter="a">')
    page.locator("#file").set_input_files({"name": "all.xml", "mimeType": "text/xml", "buffer": text.encode()})
    press(page, "Mend it in the form")
    expect(page.get_by_label("Title")).to_have_value("")
    page.evaluate("""() => {
        for (let closed; (closed = document.querySelector(".ed-toggle[aria-expanded=false]")); ) closed.click();
        for (const control of document.querySelectorAll("#form [name]")) {
            if (control.type === "checkbox") control.checked = !control.checked;
            else if (control.type === "text") control.value = "7";
            else control.selectedIndex = control.length - 1;
            for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind));
        }
    }""")
    expect(page.locator("#xml")).to_contain_text('title="7"')
    written = {tag: set(re.findall(r'([\w-]+)="', rest)) for tag, rest in re.findall(r"<([\w-]+)([^>]*)>", xml(page))}
    assert {(tag, name) for tag in written for name in written[tag]} == {
        (tag, name) for tag, element in elements().items() for name in element.attributes
    }


def test_only_the_steps_of_the_family_are_offered_and_each_lands_where_it_may_stand(page):
    from_nothing(page, "Mine", "Against a dealer")
    offered = section(page, "play").locator("[data-add]:visible")
    assert offered.evaluate_all("all => all.map(one => one.dataset.add)") == [
        *("deal", "wager", "side-bet", "insurance", "peek", "switch", "turn", "dealer", "settle"),
        *("repeat", "draw", "discard"),
    ]
    expect(section(page, "betting")).to_have_count(0)
    play = section(page, "play")
    add(play, "Wager")
    for label in ("Payout", "Dealer's turn", "Players' turn", "Peek"):
        add(play, label)
    add(play, "Deal", {"Face up": 2})
    add(play, "Deal", {"Deal to": "dealer", "Face down": 1, "Face up": 1})
    expect(page.locator("#status")).to_have_text("Ready to play")
    assert rulekit.loads(xml(page)).steps == rulekit.load().steps
    for label in ("Side bet", "Insurance"):
        add(play, label)
    assert [step.tag for step in rulekit.loads(xml(page)).steps[1:6]] == [
        "side-bet",
        "deal",
        "deal",
        "insurance",
        "peek",
    ]


def test_a_problem_stands_beside_its_field_and_stops_a_save(page):
    edit(page, "holdem")
    flop = unfold(page, "flop")
    fill(flop, {"Face up": "three"})
    expect(flop.locator("[data-field=up] .ed-problem")).to_contain_text("three")
    expect(flop.get_by_label("Face up")).to_have_attribute("aria-invalid", "true")
    flop.locator(".ed-toggle").click()
    expect(flop.locator(".ed-problem")).to_be_visible()
    press(page, "Save…")
    expect(flop.get_by_label("Face up")).to_be_focused()
    assert catalog.saved() == {}
    page.keyboard.press("Control+a")
    page.keyboard.type("3")
    expect(page.locator(".ed-problem")).to_have_count(0)


def test_steps_and_ranks_move_by_keyboard_and_by_dragging(page):
    edit(page, "five-card-draw")
    steps(page).nth(3).locator(".ed-toggle").focus()
    page.keyboard.press("Alt+ArrowDown")
    assert [step.tag for step in rulekit.loads(xml(page)).steps[2:5]] == ["bet", "bet", "draw"]
    page.keyboard.press("Alt+ArrowUp")
    page.keyboard.press("Alt+ArrowUp")
    expect(steps(page).nth(2)).to_have_attribute("data-tag", "draw")
    page.keyboard.press("Control+z")
    expect(steps(page).nth(3)).to_have_attribute("data-tag", "draw")
    # What the review finds could move the steps in the middle of the drag.
    xml(page)
    steps(page).nth(1).locator(".ed-number").drag_to(steps(page).nth(0))
    expect(steps(page).nth(0)).to_have_attribute("data-tag", "deal")
    press(page, "Undo")
    press(page.locator("[data-field=ranks]"), "A")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    press(page, "← Lower")
    assert rulekit.loads(xml(page)).deck.ranks == tuple("23456789TAJQK")
    add(section(page, "play"), "Blinds")
    # A straddle can only be added to blinds that come before the cards.
    assert [step.tag for step in rulekit.loads(xml(page)).steps[1:3]] == ["blinds", "deal"]


def test_a_ranking_shows_the_order_that_it_takes_from_another(page):
    edit(page, "razz")
    ranking = add(section(page, "ranking"), "Hand ranking", {"Name": "mine", "Based on": "ace-to-five"})
    expect(ranking.locator("[data-field=order] .ed-tile")).to_have_text([*"A23456789", "10", *"JQK"])
    press(ranking, "two pair")
    press(ranking, "← Higher")
    assert rulekit.loads(xml(page)).hand_order("mine").categories[2:5] == ("full-house", "two-pair", "three-of-a-kind")


def test_a_draft_survives_a_reload_a_restart_and_a_link_to_another_game(page, context, server):
    title = '<img src="x"> & "Mine"'
    edit(page, "holdem")
    server.stop()
    page.get_by_label("Title").fill(title)
    expect(page.locator("#findings")).to_contain_text("cannot be reached")
    server.start()
    press(page, "Try again")
    expect(page.locator("#status")).to_have_text("Ready to play")
    before = xml(page)
    page.reload()
    expect(page.get_by_label("Title")).to_have_value(title)
    assert xml(page) == before
    page.close()
    page = context.new_page()
    page.goto("/editor?from=razz")
    expect(page.get_by_role("dialog")).to_contain_text(title)
    press(page, "Keep my draft")
    assert xml(page) == before
    expect(page.locator("img")).to_have_count(0)


def test_upload_and_download(page, tmp_path):
    text = catalog.shipped()["friday-night"].read_text("utf-8")
    (tmp_path / "good.xml").write_text(text.replace("UTF-8", "UTF-16"), "utf-16")
    (tmp_path / "bad.xml").write_text(text.replace("<ante", "<antee"), "utf-8")
    edit(page, "kuhn")
    page.locator("#file").set_input_files(tmp_path / "good.xml")
    expect(page.get_by_label("Title")).to_have_value("Friday Night")
    page.locator("#file").set_input_files(tmp_path / "bad.xml")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("Line 15: .*antee"))
    press(page, "Close")
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.suggested_filename == "my-friday-night.xml"
    assert rulekit.load(download.value.path()) == rulekit.load("friday-night")
    assert "<!-- The price goes into the pot. -->" in download.value.path().read_text("utf-8")


def test_replacing_another_game_is_asked_first_and_ones_own_is_not(page):
    save_variant("taken", rulekit.dumps(rulekit.load("razz")))
    edit(page, "kuhn")
    press(page, "Save…")
    name = page.get_by_role("dialog").get_by_label("Name")
    name.fill("holdem")
    press(page, "Save only")
    expect(page.get_by_role("alert")).to_contain_text("comes with rulekit")
    name.fill("Taken")
    press(page, "Save only")
    press(page, "Keep it")
    assert rulekit.load("taken") == rulekit.load("razz")
    press(page, "Save only")
    press(page, "Replace")
    expect(page.locator("#state")).to_have_text("Saved as taken")
    assert rulekit.load("taken") == rulekit.load("kuhn")
    page.get_by_label("Starting chips").fill("77")
    press(page, "Save…")
    press(page, "Save only")
    expect(page.locator("#state")).to_have_text("Saved as taken")
    assert rulekit.load("taken").table.stack == 77
    press(page, "Undo")
    expect(page.locator("#state")).to_contain_text("Unsaved")
