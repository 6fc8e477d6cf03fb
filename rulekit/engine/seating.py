"""Who sits where from round to round, and where each finishes in a tournament. A player is a place in a list."""

from collections.abc import Sequence

from rulekit.engine.documents import Document
from rulekit.engine.roster import Person
from rulekit.rules.numbers import Exact
from rulekit.rules.variant import Variant
from rulekit.steps.blinds import Blinds


def next_after(last: int, players: Sequence[int]) -> int:
    """The first of some players who is clockwise from another."""
    return next((at for at in players if at > last), players[0])


def seat_order(variant: Variant, able: Sequence[int], last: Sequence[int]) -> tuple[int, ...]:
    """Those who are `able` to play a round, seat by seat, given the seats of the `last` round for a pot."""
    if not (able and last and variant.for_pot):
        return tuple(able)
    # The button goes to the next player, who takes the last seat.
    button = next_after(last[-1], able)
    if len(able) == 2 < len(last) and last[1] in able and variant.rules_of(Blinds):
        # Two players swap the blinds, and nobody posts the big one twice running.
        button = last[1]
    return tuple(sorted(able, key=lambda at: at <= button))


def without_seat(document: Document, seat: int) -> Document:
    """A `game_document`, changed so that a seat which has done nothing was never dealt in."""
    del document["stacks"][seat]
    if "seen" in document:
        del document["seen"]["private"][seat]
    return document


def places_after(people: Sequence[Person], seated: Sequence[int], chips: Sequence[Exact]) -> list[int | None]:
    """Everyone's place in a tournament, once a round of the `seated` has left them with these chips."""
    places, left = [person.place for person in people], [at for at in seated if chips[at]]
    # Of those who go out together, the one who began the round with more is placed higher.
    began = {at: people[at].chips for at in seated if not chips[at]}
    for at, stack in began.items():
        places[at] = 1 + len(left) + sum(other > stack for other in began.values())
    return [1 if left == [at] else place for at, place in enumerate(places)]
