"""`python -m benchmarks.league`: play simple opponents against `strong`, and print Markdown tables."""

import argparse
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from math import inf
from pathlib import Path

from benchmarks.league.best_response import can_respond
from benchmarks.league.deals import unit_of
from benchmarks.league.earlier import UnknownRules
from benchmarks.league.matches import Length, Mapper, Match, Result, games_for_a_pot, play, variant_of
from benchmarks.league.plans import PLANS
from benchmarks.league.players import BEST_RESPONSES, player
from rulekit import RulekitError
from rulekit.engine.game import starting_stacks

_USUAL_GAMES = {
    "holdem": (2, 6),
    "limit-holdem": (2, 6),
    "omaha": (2,),
    "seven-card-stud": (2,),
    "five-card-draw": (2,),
    "baseball": (2,),
}
# Two of these errors are 10 big blinds in 100 hands heads-up, and 25 at a larger table.
_ERROR_HEADS_UP = 5.0
_ERROR_WITH_MORE = 12.5


def main(arguments: Sequence[str] | None = None) -> None:
    """Play the matches. With `--check`, exit with 1 if a challenger wins by more than one standard error."""
    parser = _parser()
    asked = parser.parse_args(arguments)
    try:
        results = _play_all(_matches(asked), asked)
    except RulekitError as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    if len(results) > 1:
        _print_summary(results)
    winners = [
        f"{name} wins {result.winnings} in {match.game} at {match.seats} seats"
        for match, by_name in results.items()
        for name, result in by_name.items()
        if result.winnings.mean > result.winnings.error
    ]
    if asked.check and winners:
        raise SystemExit("\n".join(winners))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.league",
        description="Play challengers against a defender. Every figure is the challenger's winnings in 100 hands.",
        epilog=f"The plans are {', '.join(PLANS)}. Heads-up there are also {' and '.join(BEST_RESPONSES)}."
        " A player may also be any bot of rulekit, or that of an earlier commit, as in strong@f697a55.",
    )
    add = parser.add_argument
    add("games", nargs="*", metavar="GAME", help=f"games, files or all (default: {' '.join(_USUAL_GAMES)})")
    add("--seats", type=int, nargs="+", help="table sizes (default: the fewest, and also 6 in the usual hold'em games)")
    add("--plans", nargs="+", default=list(PLANS), metavar="PLAYER", help="the challengers (default: every plan)")
    add("--against", default="strong", metavar="PLAYER", help="the defender (default: strong)")
    add("--error", type=float, help="stop a challenger at this standard error (default: 5 heads-up, otherwise 12.5)")
    add("--hands", type=_positive, default=40_000, help="or after so many hands (default: 40000)")
    add("--beaten", type=_positive, default=inf, metavar="ERRORS", help="or once it is losing by so many errors")
    add("--seconds", type=_positive, default=inf, help="or when the match has taken so long")
    add("--questions", type=_positive, default=20_000, help="choices that a best response studies (default: 20000)")
    add("--seed", type=int, default=1, help="fixes the cards and the play (default: 1)")
    add("--workers", type=_positive, default=os.cpu_count() or 1, help="processes (default: one for each core)")
    add("--check", action="store_true", help="exit with 1 if a challenger wins by more than one standard error")
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _matches(asked: argparse.Namespace) -> list[Match]:
    """The matches that were asked for. Raises `RulekitError` at once for a wrong game, table or player."""
    matches = []
    for game in games_for_a_pot() if asked.games == ["all"] else asked.games or _USUAL_GAMES:
        variant = variant_of(game)
        for seats in asked.seats or _USUAL_GAMES.get(game) or [variant.seats.start]:
            starting_stacks(variant, seats)
            matches.append(Match(game, seats, asked.against, asked.seed, asked.questions))
    for name in [asked.against, *(name for name in asked.plans if name not in BEST_RESPONSES)]:
        player(name)("")
    if set(asked.plans) <= set(BEST_RESPONSES):
        matches = [match for match in matches if can_respond(variant_of(match.game), match.seats)]
    if not matches:
        raise RulekitError("a local best response plays only heads-up, with `<bet>` and no blind or outward cards")
    return matches


def _play_all(matches: Sequence[Match], asked: argparse.Namespace) -> dict[Match, dict[str, Result]]:
    print(f"| Game | Seats | Against `{asked.against}` | Wins in 100 hands | Unit | Hands | With its luck left in |")
    print("|---|--:|---|--:|---|--:|--:|", flush=True)
    results: dict[Match, dict[str, Result]] = {}
    with _mapper(asked.workers) as mapper:
        for match in matches:
            try:
                results[match] = _play_one(match, asked, mapper)
            except UnknownRules as error:
                print(f"{match.game} is left out, as {error}", file=sys.stderr)
    if not results:
        raise RulekitError("no match could be played")
    return results


def _play_one(match: Match, asked: argparse.Namespace, mapper: Mapper) -> dict[str, Result]:
    usual_error = _ERROR_HEADS_UP if match.seats == 2 else _ERROR_WITH_MORE
    error = usual_error if asked.error is None else asked.error
    unit = unit_of(variant_of(match.game)).name
    finished = {}
    for result in play(match, asked.plans, Length(asked.hands, error, asked.beaten, asked.seconds), mapper):
        name, hands, winnings, plain = result
        finished[name] = result
        _print_row([_title(match), match.seats, name, winnings, unit, f"{hands:,}", plain])
    return {name: finished[name] for name in asked.plans if name in finished}


@contextmanager
def _mapper(workers: int) -> Iterator[Mapper]:
    if workers == 1:
        yield map
        return
    pool = ProcessPoolExecutor(workers)
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


def _print_summary(results: Mapping[Match, Mapping[str, Result]]) -> None:
    """One table with a column for each match."""
    print()
    _print_row(["Wins in 100 hands", *(f"{_title(match)}, {match.seats} seats" for match in results)])
    print("|---|" + "--:|" * len(results))
    _print_row(["Unit", *(unit_of(variant_of(match.game)).name for match in results)])
    for name in dict.fromkeys(name for by_name in results.values() for name in by_name):
        _print_row([name, *(by_name[name].winnings if name in by_name else "" for by_name in results.values())])


def _title(match: Match) -> str:
    return f"`{Path(match.game).stem}`"


def _print_row(cells: Sequence[object]) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main()
