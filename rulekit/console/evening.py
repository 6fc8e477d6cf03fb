"""What a schedule adds to play at the console: the choice of game, entries, news of changes and the ledger."""

import math
from collections.abc import Callable, Container, Sequence

from rulekit.console.columns import columns
from rulekit.console.terminal import QUIT, Terminal
from rulekit.engine.carried_pot import may_carry
from rulekit.engine.progress import Progress
from rulekit.engine.roster import payments
from rulekit.engine.standings import forced_bets_of, is_worth_re_entering, may_re_enter, next_level
from rulekit.engine.table import Table, ledger_of, people_of, progress_of, roster_of, why_not_join
from rulekit.errors import RulekitError, printable
from rulekit.format.describe import describe_at_table
from rulekit.format.tournaments import money_text
from rulekit.rules.numbers import Exact, chips_text
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted, listed


def tell_rules(table: Table, variant: Variant, terminal: Terminal) -> None:
    """Give a game's rules as a table plays it, with the stacks that its players start with."""
    stacks = [person.buy_in for person in people_of(table) if person.present]
    for section in describe_at_table(variant, stacks):
        terminal.tell(section.heading, *(f"  {line}" for line in section.lines))


def ask_for_game(table: Table, terminal: Terminal) -> Variant | None:
    """The game that a person picks on their deal; None if they quit."""
    name = table.players[table.chooser or 0]
    choices = table.choices
    alike = [game for game in choices if game.title == table.variant.title]
    usual = table.variant if table.variant in alike else (alike or choices)[0]
    terminal.say("", *(f"  {number:2}  {game.title}" for number, game in enumerate(choices, 1)), "")
    while True:
        answer = terminal.ask(f"{name}, it is your deal. Which game? (Enter for {usual.title}):").casefold()
        word, _, rest = answer.partition(" ")
        if answer in QUIT:
            return None
        if not answer:
            return usual
        if len(found := _named(rest if word == "rules" else answer, choices)) != 1:
            close = ""
            if found and answer != "rules":
                close = f"That could be {listed(game.title for game in found)}. "
            terminal.tell(
                f"{close}Type a number from 1 to {len(choices)} or part of a name; rules 1 explains the first."
            )
        elif word == "rules":
            tell_rules(table, found[0], terminal)
        else:
            return found[0]


def _named(words: str, choices: Sequence[Variant]) -> list[Variant]:
    numbered = [game for number, game in enumerate(choices, 1) if words in (str(number), game.title.casefold())]
    return numbered[:1] or [game for game in choices if not words.isdigit() and words in game.title.casefold()]


def offer_re_entries(table: Table, computers: Container[int], terminal: Terminal) -> None:
    """Let those who have just gone out of a tournament enter again. People are asked, and computers decide."""
    progress = progress_of(table)
    prizes = progress.schedule.rules.prizes if progress else None
    price = f" for {money_text(prizes.buy_in)}" if prizes else ""
    # The computers go first, so that the people know whom they would play.
    for player in sorted(may_re_enter(table), key=lambda player: player not in computers):
        name = table.players[player]
        if player not in table.seating:
            continue
        if player in computers:
            enters = is_worth_re_entering(table, player)
        else:
            enters = terminal.confirm(f"{name}, you are out of chips. Enter again{price}?")
        if enters:
            table.rebuy(player)
            terminal.say(
                f"{name} is out of chips, and enters again." if player in computers else f"{name} enters again."
            )


def ask_to_go_on(table: Table, terminal: Terminal, question: str) -> bool:
    """Whether the people want another round, as Enter says. During late entry, others may join at this prompt."""
    while _takes_late_entries(table):
        word, _, name = terminal.ask(f"{question} [y/n, or join NAME]:").partition(" ")
        word = word.lower()
        if word in ("", "y", "yes", "n", "no", *QUIT) and not name:
            return word in ("", "y", "yes")
        if word != "join" or not name:
            terminal.tell("Please answer y or n. To seat a latecomer, type join and their name.")
            continue
        try:
            table.join(name.strip())
        except RulekitError as error:
            terminal.tell(f"Sorry, {error}.")
        else:
            terminal.say(f"{table.players[-1]} enters the tournament.")
    return terminal.confirm(question, enter_agrees=True)


def _takes_late_entries(table: Table) -> bool:
    progress = progress_of(table)
    if not (progress and progress.schedule.tournament) or why_not_join(table):
        return False
    return len(table.players) < progress.schedule.seats[-1]


def standing(table: Table) -> list[str]:
    """Where the round that was just dealt stands in the schedule."""
    progress = progress_of(table)
    parts = []
    if not progress:
        return []
    levels = progress.schedule.rules.levels
    if len(progress.schedule.games) > 1 and (stint := _rest_of_this_game(progress, table.variant)):
        parts.append(stint)
    if levels:
        parts.append(f"level {table.level}")
    coming = next_level(table)
    if coming and coming.rounds is not None:
        parts.append(f"the stakes go up in {counted(coming.rounds + 1, 'round')}")
    elif coming:
        parts.append(f"the stakes go up in {counted(max(1, math.ceil((coming.seconds or 0) / 60)), 'minute')}")
    heading = f"{progress.schedule.title}, round {table.rounds}"
    lines = [f"{heading}: {', '.join(parts)}." if parts else f"{heading}."]
    if coming and (stakes := forced_bets_of(coming.variant)):
        lines.append(f"Next level: {stakes}.")
    if table.prizes:
        lines.append(f"Prizes, from first place down: {listed(map(money_text, table.prizes), 'and')}.")
    return lines


def _rest_of_this_game(progress: Progress, variant: Variant) -> str | None:
    if progress.left:
        return f"{counted(progress.left, 'more round')} of this game"
    if may_carry(variant):
        return "the last round of this game, unless a pot is carried"
    return "the last round of this game" if progress.schedule.rules.games.order == "rotation" else None


def just_out(table: Table) -> list[str]:
    """Who has gone out of a tournament in the round that has just ended."""
    out = sorted((place, table.players[player]) for player in table.seating if (place := table.places[player]))
    return [
        f"{name} {'wins the tournament' if place == 1 else f'is out, in place {place}'}." for place, name in out[::-1]
    ]


def closing(table: Table) -> list[str]:
    """A tournament's places, with any prizes; or else each player's buy-ins and net. Then who pays whom."""
    progress = progress_of(table)
    if not progress or not table.rounds:
        return []
    if table.prizes:
        return ["", *_results(table), "", *_debts(table, money_text)]
    if progress.schedule.tournament:
        return ["", *_results(table), ""]
    accounts = [(printable(one.name), chips_text(one.bought), _signed(one.net, chips_text)) for one in ledger_of(table)]
    return ["", *columns([("Player", "Bought", "Net"), *accounts]), "", *_debts(table, chips_text)]


def _results(table: Table) -> list[str]:
    """The table of a tournament's players, with those who are still in first."""
    ledger = ledger_of(table)
    places = table.places
    chips = [account.bought + account.net for account in roster_of(table).ledger(table.game)]
    heading = ["Place", "Player", "Chips"]
    if table.prizes:
        heading += ["Paid", "Prize", "Net"]
    rows = []
    for player in sorted(range(len(ledger)), key=lambda player: (places[player] or 0, -chips[player])):
        name, _, paid, net, _ = ledger[player]
        row = [str(places[player] or "-"), printable(name), chips_text(chips[player])]
        if table.prizes:
            row += [money_text(paid), money_text(paid + net), _signed(net, money_text)]
        rows.append(row)
    lines = columns([heading, *rows], left=(1,))
    if table.prizes and None in places:
        lines += ["", "Those who are still in divide the prizes that are left, by their chips."]
    return lines


def _debts(table: Table, text: Callable[[Exact], str]) -> list[str]:
    return [
        f"{payer or 'The house'} pays {payee or 'the house'} {text(amount)}."
        for payer, payee, amount in payments(ledger_of(table))
    ]


def _signed(net: Exact, text: Callable[[Exact], str]) -> str:
    return f"+{text(net)}" if net > 0 else text(net)
