"""The entries and the prizes of a tournament: their checks and their words."""

from fractions import Fraction

from rulekit.rules.numbers import Exact, chips_text, number_text, whole
from rulekit.rules.report import Report
from rulekit.rules.schedule import Prizes, Schedule, ScheduleRules
from rulekit.rules.words import counted, listed

# Dividing the prizes of a tournament that stops early looks at every set of players who could take the first places.
_FULL_TABLE = 12
_MOST_PAID_AT_A_LARGER_TABLE = 4


def check_tournament(schedule: Schedule, report: Report) -> None:
    """Report what is wrong with a schedule's late entry, re-entries and prizes."""
    rules = schedule.rules
    entry = "late-entry" if rules.late_entry else "re-entries"
    has_entries = rules.late_entry or rules.re_entries
    if not rules.tournament:
        advice = 'add `tournament="true"` to `<schedule>`'
        if rules.prizes:
            report.error(rules.prizes, f"only a tournament has prizes; {advice}")
        elif has_entries:
            report.error(rules, f"only a tournament has `{entry}`; {advice}", entry)
        return
    if not rules.levels and has_entries:
        report.error(rules, f"`{entry}` ends with a level, and there are none; add `<levels>`", entry)
    elif not rules.levels:
        report.warn(rules, "with no `<levels>` the stakes never rise, so this tournament may take very long")
    elif rules.late_entry > rules.levels.count:
        message = f"`late-entry` is the number of a level, and the last that is given is {rules.levels.count}"
        report.warn(rules, message, entry)
    elif rules.re_entries and not rules.late_entry:
        report.warn(rules, "with no `late-entry`, players may enter again only in the first level", entry)
    if rules.prizes:
        _check_prizes(rules.prizes, schedule.seats.stop - 1, report)


def _check_prizes(prizes: Prizes, seats: int, report: Report) -> None:
    shares = prizes.shares
    if (prizes.buy_in * 100) % 1:
        report.error(prizes, "`buy-in` is money, so it may have at most two digits after the point", "buy-in")
    if seats > _FULL_TABLE and len(shares) > _MOST_PAID_AT_A_LARGER_TABLE:
        most = _MOST_PAID_AT_A_LARGER_TABLE
        report.error(prizes, f"with more than {_FULL_TABLE} seats, at most {most} places may be paid", "shares")
    elif len(shares) > seats > 0:
        report.warn(prizes, f"{len(shares)} places are paid, but at most {seats} can play", "shares")
    if sum(shares) != 100:
        message = f"the shares add up to {number_text(sum(shares))} and not to 100, so they are taken in proportion"
        report.warn(prizes, message, "shares")
    if list(shares) != sorted(shares, reverse=True):
        report.warn(prizes, "a place wins more than the one above it; the shares run from first place down", "shares")


def money_text(money: Exact) -> str:
    """An amount of money, in no currency: `1,200` or `12.50`."""
    text = chips_text(money)
    return f"{text}0" if text[-2:-1] == "." else text


def describe_tournament(rules: ScheduleRules) -> list[str]:
    """A tournament's entries, its end and its prizes in sentences."""
    lines = [f"{_entry_sentence(rules)} A player with no chips is out, and the last one left wins."]
    if prizes := rules.prizes:
        total = sum(prizes.shares)
        shares = listed([f"{_percentage(Fraction(share, total))}%" for share in prizes.shares], "and")
        winners = f"The first {len(prizes.shares)} places win {shares}" if prizes.shares[1:] else "The winner takes all"
        lines.append(f"Each entry costs {money_text(prizes.buy_in)}. {winners} of that money.")
    return lines


def _percentage(part: Fraction) -> str:
    return number_text(whole(round(100 * part, 2)))


def _entry_sentence(rules: ScheduleRules) -> str:
    again = "once" if rules.re_entries == 1 else f"up to {counted(rules.re_entries, 'time')}"
    if rules.late_entry and rules.re_entries:
        return f"Until level {rules.late_entry} is over, players may join, and each may enter again {again}."
    if rules.late_entry:
        return f"Until level {rules.late_entry} is over, players may join. Nobody buys in again."
    if rules.re_entries:
        return f"Nobody joins late. Until level {rules.last_re_entry_level} is over, each may enter again {again}."
    return "Nobody joins late or buys in again."
