"""Reading what a console game printed."""

EMOJI = "\ufe0f"


def in_order(text, *parts):
    at = 0
    for part in parts:
        assert part in text[at:], f"{part!r} is not in:\n{text[at:]}"
        at = text.index(part, at) + len(part)
