"""Filling in the editor's form."""

import re

from playwright.sync_api import expect

import rulekit


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def edit(page, name):
    page.goto(f"/editor?from={name}")
    expect(page.locator("#status")).to_contain_text(re.compile("play", re.IGNORECASE))


def from_nothing(page, title, family="Players against each other"):
    page.goto("/editor")
    press(page, family)
    page.get_by_label("Title").fill(title)


def section(page, tag):
    return page.locator(f"section[data-tag={tag}]")


def steps(page):
    return section(page, "play").locator("> ol > li")


def fill(scope, values):
    for label, value in values.items():
        control = scope.get_by_label(label, exact=True)
        if control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(str(value))
        else:
            control.fill(str(value))


def add(scope, label, values=None):
    press(scope, f"+ {label}")
    card = scope.locator("xpath=(. | div)/ol/li[div/@class='ed-body']")
    fill(card, values or {})
    return card


def unfold(scope, text):
    card = scope.locator(".ed-card").filter(has_text=text).first
    card.locator(".ed-toggle").first.click()
    return card


def save_and_play(page):
    press(page, "Save…")
    press(page, "Save and play")
    page.wait_for_url("**/table/*")
    expect(page.locator("#room")).to_have_attribute("data-waiting", re.compile("person|deal"))


def mine(page):
    return page.locator(".seat.mine .card:not(.back)")


def shape(variant):
    """What a game's play depends on, whatever its steps are called."""
    unnamed = re.sub(r' (name|title)="[^"]*"|<description>.*</description>|<table .*/>', "", rulekit.dumps(variant))
    return unnamed.split()


def xml(page):
    expect(page.locator("#editor")).not_to_have_attribute("aria-busy", "true")
    return page.locator("#xml").text_content()
