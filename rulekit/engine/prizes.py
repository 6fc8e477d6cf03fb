"""The money of a tournament: what each place pays, and what each player has won."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache

from rulekit.engine.dividing import in_proportion
from rulekit.engine.game import Game
from rulekit.engine.roster import Account, Roster
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.schedule import Prizes

_CENT = Fraction(1, 100)


def prizes_by_place(prizes: Prizes, roster: Roster) -> list[Exact]:
    """What each paid place wins, from first. With too few players, the places that there are divide the whole pool."""
    pool = prizes.buy_in * sum(roster.people[at].entries for at in roster.here)
    shares = prizes.shares[: len(roster.here)]
    return in_proportion(pool, shares, _CENT) if pool else []


def money_ledger(prizes: Prizes, roster: Roster, game: Game | None) -> list[Account]:
    """What everyone has paid and won, if the tournament stops now. `game` is its latest round."""
    entries = [0] * len(roster.people)
    won: list[Exact] = [0] * len(roster.people)
    for at, prize in _prizes_by_player(prizes, roster, game).items():
        person = roster.people[at]
        owner = at if person.plays_for is None else person.plays_for
        entries[owner] += person.entries
        won[owner] += prize
    ledger = []
    for person, times, prize in zip(roster.people, entries, won, strict=True):
        paid = whole(times * prizes.buy_in)
        ledger.append(Account(person.name, times, paid, whole(prize - paid), person.present))
    return ledger


def _prizes_by_player(prizes: Prizes, roster: Roster, game: Game | None) -> dict[int, Exact]:
    by_place = prizes_by_place(prizes, roster)
    if not by_place:
        return {}
    places = roster.finishing_places(game)
    chips = roster.holdings(game)
    still_in = [at for at in roster.here if places[at] is None]
    open_prizes = tuple(by_place[: len(still_in)])
    due = dict(zip(still_in, _expected_prizes(tuple([chips[at] for at in still_in]), open_prizes), strict=True))
    for at in roster.here:
        if place := places[at]:
            # Those who share a place cover that many places, and divide what those pay.
            equals = places.count(place)
            due[at] = Fraction(sum(by_place[place - 1 : place - 1 + equals]), equals)
    parts = in_proportion(sum(by_place), [due[at] for at in roster.here], _CENT)
    return dict(zip(roster.here, parts, strict=True))


@lru_cache(maxsize=256)
def _expected_prizes(stacks: tuple[Exact, ...], prizes: tuple[Exact, ...]) -> list[Fraction]:
    """
    What each stack is worth by the independent chip model.

    A player's chance of the highest place that is open is their part of the chips of those who have no place yet.
    """
    chips = list(map(float, stacks))
    worth = [0.0] * len(stacks)
    chances = {frozenset(range(len(stacks))): 1.0}
    for prize in map(float, prizes):
        following: dict[frozenset[int], float] = defaultdict(float)
        for unplaced, chance in chances.items():
            total = sum(chips[at] for at in unplaced)
            for at in unplaced:
                takes_it = chance * (chips[at] / total if total else 1 / len(unplaced))
                worth[at] += takes_it * prize
                following[unplaced - {at}] += takes_it
        chances = following
    # Rounding lets equal stacks be worth just the same, in whatever order their chances were added.
    return [round(Fraction(one), 8) for one in worth]
