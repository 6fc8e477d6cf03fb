"""A table's ledger, for the page."""

from typing import Any

from rulekit.engine.roster import payments
from rulekit.engine.standings import pot_if_play_stops
from rulekit.engine.table import Table, ledger_of, people_of
from rulekit.rules.numbers import json_number


def ledger_json(table: Table) -> dict[str, Any]:
    """What each player has bought and won, and who pays whom. It is in money if there are `prizes`."""
    ledger = ledger_of(table)
    places = dict(zip(table.players, table.places, strict=True))
    accounts = [
        one._asdict() | {"bought": json_number(one.bought), "net": json_number(one.net), "place": places.get(one.name)}
        for one in ledger
    ]
    debts = [debt._asdict() | {"amount": json_number(debt.amount)} for debt in payments(ledger)]
    prizes = [json_number(prize) for prize in table.prizes]
    return {"accounts": accounts, "payments": debts, "prizes": prizes, "notes": _notes(table)}


def _notes(table: Table) -> list[str]:
    """What the figures take for granted, in sentences."""
    notes = []
    if pot := pot_if_play_stops(table):
        notes.append(f"These figures are as if play stopped now. {pot}.")
    if not table.prizes:
        return notes
    if None in table.places:
        notes.append(
            "The tournament is not over. If it stops now, those who are still in divide the prizes that are left,"
            " by the independent chip model."
        )
    people = people_of(table)
    for person in people:
        if person.present and person.plays_for is not None:
            notes.append(f"{person.name} plays for {people[person.plays_for].name}, who pays and wins for that seat.")
    return notes
