"""`python -m benchmarks.league.preflop [FILE]`: how a bot plays no-limit hold'em before the flop."""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import rulekit
from benchmarks.league.plans import PLANS
from rulekit import Action, Bot, Game, RulekitError, Variant, View
from rulekit.interop.phh.files import read_file, split_hands
from rulekit.interop.phh.games import Terms
from rulekit.interop.phh.history import History, read_history
from rulekit.rules.deck import STANDARD_RANKS
from rulekit.rules.numbers import number_text

_SUITS = "cdhs"
_SHORT_STACK_IN_BLINDS = 10
_TRIES = 4
_OPENS_FIRST = "Opens, first to act"
_OPENS_BUTTON = "Opens, first in on the button"
_LIMPS = "Limps first in, outside the blinds"
_FOLDS_BIG_BLIND = "Folds the big blind to an open"
_AGREES = "Makes the same kind of move as they did"
_ROWS = (_OPENS_FIRST, _OPENS_BUTTON, _LIMPS, _FOLDS_BIG_BLIND, _AGREES)


class Turn(NamedTuple):
    """A real player's turn before the flop."""

    view: View
    """What the player knew."""
    kind: str
    """What the player did: `fold`, `call` or `raise`. A check is a call."""


def turns_of(history: History) -> Iterator[Turn]:
    """A recorded hand's turns before the flop. It must be no-limit hold'em, with no ante and nothing unknown."""
    hands = {entry.seat: entry.cards for entry in history.entries if entry.verb == "dh"}
    is_known = None not in history.stacks and all("??" not in cards for cards in hands.values())
    if history.terms.code != "NT" or not is_known or len(hands) != len(history.stacks) or any(history.terms.antes):
        return
    cards = [hands[seat][place] for place in range(2) for seat in sorted(hands)]
    game = Game(_holdem_for(history.terms), stacks=history.stacks, cards=cards, seed=0)
    for entry in history.entries:
        if entry.verb == "dh" or not entry.verb:
            continue
        if entry.verb not in ("f", "cc", "cbr") or entry.seat != game.to_act:
            return
        names = [option.name for option in game.options]
        actions = {
            "f": Action("fold"),
            "cc": Action("check" if "check" in names else "call"),
            "cbr": Action("raise", entry.amount),
        }
        view = game.view(entry.seat)
        try:
            game.act(actions[entry.verb])
        except rulekit.IllegalAction:
            # Real tables allow a few things that ours do not, such as a fold with nothing to call.
            return
        yield Turn(view, _kind(actions[entry.verb]))


def habits(turns: Sequence[Turn], kinds: Sequence[str]) -> dict[str, list[bool]]:
    """For each row of the table, whether a player who made these kinds of move did that, each time that it could."""
    rows = defaultdict(list)
    for (view, real_kind), kind in zip(turns, kinds, strict=True):
        rows[_AGREES].append(kind == real_kind)
        moves = [event.kind for event in view.events if event.kind in ("fold", "call", "raise")]
        entered = [move for move in moves if move != "fold"]
        seats = len(view.seats)
        if not moves:
            rows[_OPENS_FIRST].append(kind == "raise")
        if not entered and view.seat == seats - 1:
            rows[_OPENS_BUTTON].append(kind == "raise")
        if not entered and view.seat > 1:
            rows[_LIMPS].append(kind == "call")
        if entered == ["raise"] and view.seat == (1 if seats > 2 else 0):
            rows[_FOLDS_BIG_BLIND].append(kind == "fold")
    return rows


def best_hands_folded(bot: Bot) -> list[bool]:
    """Whether it folds, for each J-J or better and A-K, first in from each seat of a table of two and of six."""
    variant = rulekit.load("holdem")
    pairs = [(rank + one, rank + other) for rank in "JQKA" for one, other in combinations(_SUITS, 2)]
    ace_kings = [("A" + one, "K" + other) for one, other in product(_SUITS, repeat=2)]
    folded = []
    for hand in pairs + ace_kings:
        for seats, seat in [(2, 1), (6, 2), (6, 3), (6, 4), (6, 5), (6, 0)]:
            game = Game(variant, seats, seed=0, cards=_dealing(hand, seat, seats))
            while game.to_act != seat:
                game.act("fold")
            folded += [bot.choose(game.view(seat)).name == "fold" for _ in range(_TRIES)]
    return folded


def all_in_calls(bot: Bot) -> list[bool]:
    """Whether it calls, for each of the 1,326 hands, when the small blind moves in for ten big blinds heads-up."""
    variant = rulekit.load("holdem")
    stack = 2 * _SHORT_STACK_IN_BLINDS
    calls = []
    for hand in combinations([rank + suit for rank in STANDARD_RANKS for suit in _SUITS], 2):
        game = Game(variant, stacks=[stack, stack], seed=0, cards=_dealing(hand, 0, 2))
        game.act("raise", stack)
        calls.append(bot.choose(game.view(0)).name == "call")
    return calls


def main(arguments: Sequence[str] | None = None) -> None:
    """Print the tables."""
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.league.preflop", description="Measure a bot's no-limit hold'em before the flop."
    )
    parser.add_argument("file", nargs="?", type=Path, help="a PHH file of real hands, to compare it with")
    parser.add_argument("--half", choices=("first", "second"), help="of the file's hands (default: each in turn)")
    parser.add_argument("--bot", default="strong", help="a bot of rulekit or a plan of the league (default: strong)")
    parser.add_argument("--seed", type=int, default=1, help="fixes the bot's play (default: 1)")
    asked = parser.parse_args(arguments)

    def fresh_bot() -> Bot:
        return PLANS.get(asked.bot) or rulekit.make_bot(asked.bot, asked.seed)

    try:
        halves = _halves(asked.file) if asked.file else {}
        for half, turns in halves.items():
            if asked.half in (None, half):
                _print_half(half, turns, asked.bot, fresh_bot())
        folded = best_hands_folded(fresh_bot())
    except RulekitError as error:
        parser.error(str(error))
    print(f"| Before the flop | `{asked.bot}` |\n|---|--:|")
    print(f"| Folds J-J or better, or A-K, first in | {sum(folded)} times in {len(folded)} |", flush=True)
    print(f"| Calls an all-in at ten big blinds heads-up | {fmean(all_in_calls(fresh_bot())):.1%} of hands |")


def _halves(path: Path) -> dict[str, list[Turn]]:
    hands = [list(turns_of(read_history(table))) for _, table in split_hands(read_file(path))]
    if not any(hands):
        raise RulekitError(f"{path} has no hand of no-limit hold'em, without antes, whose cards and stacks are known")
    middle = len(hands) // 2
    halves = {"first": hands[:middle], "second": hands[middle:]}
    return {name: [turn for hand in half for turn in hand] for name, half in halves.items()}


def _print_half(half: str, turns: Sequence[Turn], name: str, bot: Bot) -> None:
    theirs = habits(turns, [turn.kind for turn in turns])
    ours = habits(turns, [_kind(bot.choose(turn.view)) for turn in turns])
    print(f"| Before the flop, in the {half} half of the hands | Turns | The players | `{name}` |\n|---|--:|--:|--:|")
    for row in _ROWS:
        if ours[row]:
            players = "" if row == _AGREES else _share(theirs[row])
            print(f"| {row} | {len(ours[row]):,} | {players} | {_share(ours[row])} |")
    print(flush=True)


def _share(cases: Sequence[bool]) -> str:
    """How often something held, with its standard error."""
    share = fmean(cases)
    return f"{share:.1%} ± {(share * (1 - share) / len(cases)) ** 0.5:.1%}"


def _kind(action: Action) -> str:
    return "call" if action.name == "check" else action.name


def _dealing(hand: Sequence[str], seat: int, seats: int) -> list[str]:
    """The top of a deck that gives a seat this hand, and the other seats any other cards."""
    others = (card for card in ("2c", "2d", "2h", "2s", "3c", "3d", "3h", "3s", "4c", "4d") if card not in hand)
    return [card if place == seat else next(others) for card in hand for place in range(seats)]


@cache
def _holdem_for(terms: Terms) -> Variant:
    blinds = " ".join(number_text(blind) for blind in terms.blinds if blind > 0)
    sizes = {"betting.size": number_text(terms.small_bet), "table.chip": number_text(terms.chip)}
    return rulekit.load("holdem", changes={"blinds.amounts": blinds, **sizes})


if __name__ == "__main__":
    main()
