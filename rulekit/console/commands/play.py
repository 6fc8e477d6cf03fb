"""`rulekit play`."""

from random import Random
from typing import Annotated

import typer

from rulekit.console.computers import Computer
from rulekit.console.edits import Additions, Changes, Removals, parse_edits, schedule_file
from rulekit.console.notation import Notation
from rulekit.console.options import BOT_NAMES, Seed
from rulekit.console.playing import ConsoleTable
from rulekit.console.terminal import Terminal
from rulekit.engine.game import starting_stacks
from rulekit.engine.table import Table, draw_for_button
from rulekit.errors import CardError, RulekitError
from rulekit.files import user_path
from rulekit.format.schedules import load_schedule
from rulekit.rules.schedule import Schedule


def command(
    variant: Annotated[
        str | None, typer.Argument(metavar="[VARIANT]", help="A variant or a schedule. By default, house blackjack.")
    ] = None,
    seats: Annotated[int | None, typer.Option(min=1, max=99, help="How many play. By default the fewest.")] = None,
    humans: Annotated[int, typer.Option(min=0, max=99, help="How many of them are people at this terminal.")] = 1,
    bots: Annotated[str, typer.Option(metavar="A,B", help=f"The computers: {BOT_NAMES}.")] = "strong",
    seed: Seed = None,
    cards: Annotated[str | None, typer.Option(help='Cards to put on top of the deck, such as "As Kd 7".')] = None,
    binary: Annotated[bool, typer.Option("--binary", help="Show card values and totals in binary.")] = False,
    save: Annotated[
        str | None, typer.Option(metavar="FILE", help="Keep the hands in this new file, such as tonight.phhs.")
    ] = None,
    changes: Changes = None,
    add: Additions = None,
    remove: Removals = None,
) -> None:
    """Play at the console."""
    edits = parse_edits(changes, add, remove)
    schedule = load_schedule(path) if (path := schedule_file(variant, edits)) else None
    rules = schedule or edits.load(variant)
    games = rules.games if isinstance(rules, Schedule) else [rules]
    seats = max(humans, rules.seats[0]) if seats is None else seats
    if humans > seats:
        raise typer.BadParameter(f"{humans} people do not fit in {seats} seats", param_hint="--humans")
    # At baccarat, "Player wins 10 on Banker" would read as news of the hand that is called Player.
    names = [
        *_numbered("Guest" if any("player" in game.boards for game in games) else "Player", humans),
        *_numbered("Computer", seats - humans),
    ]
    try:
        # A table would wait for more players, but nobody joins one at the console.
        starting_stacks(rules, seats)
        table = Table(rules, names, seed=seed, cards=cards, rebuy=not (schedule and schedule.tournament))
    except RulekitError as error:
        raise typer.BadParameter(
            str(error), param_hint="--cards" if isinstance(error, CardError) else "--seats"
        ) from None
    # Stacked cards are meant for given seats.
    if cards is None:
        draw_for_button(table, seed)
    computers = {}
    if seats > humans:
        from rulekit.bots.catalog import make_bot

        kinds = [kind.strip() for kind in bots.split(",")]
        try:
            for place in range(humans, seats):
                own_seed = None if seed is None else seed * 100 + place
                kind = kinds[(place - humans) % len(kinds)]
                computers[place] = Computer(kind, make_bot(kind, own_seed))
        except RulekitError as error:
            raise typer.BadParameter(str(error), param_hint="--bots") from None
    terminal = Terminal()
    notation = Notation(table.variant, terminal, binary=binary)
    hand_file = None
    if save is not None:
        from rulekit.console.hand_file import HandFile

        hand_file = HandFile(user_path(save))
    ConsoleTable(table, computers, terminal, notation, Random(seed), hand_file).run()


def _numbered(name: str, count: int) -> list[str]:
    return [name] if count == 1 else [f"{name} {number + 1}" for number in range(count)]
