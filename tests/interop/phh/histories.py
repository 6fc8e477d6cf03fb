"""Short histories for the tests."""

from pathlib import Path

from rulekit.interop.phh import replay_phh

HANDS = Path(__file__).parent / "hands"
STUD = {"antes": 1, "blinds_or_straddles": None, "min_bet": None, "bring_in": 2, "small_bet": 4, "big_bet": 8}
LIMIT = {"min_bet": None, "small_bet": 2, "big_bet": 4}


def history(actions, stacks=(100, 100), variant="NT", antes=0, **fields):
    """The text of a hand. Its actions are separated by semicolons, and a field that is None is left out."""
    seats = len(stacks)
    fields = {
        "variant": repr(variant),
        "antes": antes if isinstance(antes, list) else [antes] * seats,
        "blinds_or_straddles": [1, 2, *[0] * (seats - 2)],
        "min_bet": 2,
        "starting_stacks": list(stacks),
        "actions": [action.strip() for action in actions.split(";")] if actions else [],
    } | fields
    return "".join(f"{name} = {value}\n" for name, value in fields.items() if value is not None)


def replay(*arguments, chip=None, **fields):
    (result,) = replay_phh(history(*arguments, **fields), chip=chip)
    return result


def stacks_of(*arguments, finished=True, **fields):
    result = replay(*arguments, **fields)
    assert (result.status, result.error, result.finished) == ("ok", None, finished)
    return list(result.stacks)


def refusal(actions, *arguments, **fields):
    """Why the last action is refused."""
    result = replay(actions, *arguments, **fields)
    assert (result.status, result.action) == ("illegal", actions.count(";") + 1), result.error
    return result.error.partition("): ")[2]
