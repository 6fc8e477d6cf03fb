"""The bets that back boards, as a table to choose from, and what each is worth."""

from rulekit.console.columns import columns
from rulekit.engine.game import Game
from rulekit.engine.view import View
from rulekit.parsing.layout import Layout
from rulekit.rules.numbers import Range, odds_text
from rulekit.rules.variant import Variant
from rulekit.steps.settle import Settle
from rulekit.steps.side_bet import SideBet
from rulekit.steps.wager import Staking


def layout_lines(layout: Layout, variant: Variant) -> list[str]:
    """Each bet with its limits and what it pays."""
    rows = [("Bet", "Stake", "Pays", "For")]
    for bet in layout.bets.values():
        limits = str(Range(bet.min or variant.table.chip, bet.max))
        for number, pays in enumerate(_pays(bet, variant) or [("", "")]):
            rows.append(("", "", *pays) if number else (bet.label, limits, *pays))
    return [f"  {line}" for line in columns(rows, left=(0, 3))]


def layout_hint_lines(view: View) -> list[str]:
    """What each bet that the seat has yet to choose is worth, the best first."""
    from rulekit.bots.hints import hint

    bets = Layout(view).bets
    game = Game.from_view(view)
    valued = []
    while game.to_act == view.to_act and (turn := game.view(view.to_act)).step in bets:
        advice = hint(turn)
        name = turn.options[0].name
        if name in advice.values:
            value = advice.values[name]
            error = advice.value_stderrs.get(name)
            note = "" if advice.exact else "not exact"
            if error:
                note = f"± {error:.2%}, an estimate"
            valued.append((value, bets[turn.step].label, f"{value:+.2%}", note))
        if all(option.name != "decline" for option in turn.options):
            break
        game.act("decline")
    if not valued:
        return hint(view).lines()
    valued.sort(key=lambda bet: -bet[0])
    best_value, best, *_ = valued[0]
    verdict = f"{best} loses least" if best_value < 0 else f"{best} is worth most"
    rows = [("Bet", "Expected value", ""), *(bet[1:] for bet in valued)]
    return [f"Hint: {verdict}, for each chip staked.", *(f"  {line}" for line in columns(rows, left=(0, 2)))]


def _pays(bet: Staking, variant: Variant) -> list[tuple[str, str]]:
    if isinstance(bet, SideBet):
        return [(odds_text(row.odds), row.felt_text(variant)) for row in bet.rows]
    settles = variant.rules_of(Settle)
    rows = [row for step in settles for row in step.rows if row.is_for(bet.label)]
    pays = [(odds_text(row.odds), row.felt_text(variant)) for row in rows]
    takes_wins = any(row.asked.keys() <= {"result"} and "win" in (row.result or ("win",)) for row in rows)
    if len(variant.boards) > 1 and not takes_wins:
        pays.append(("1:1", "any other win" if any("win" in (row.result or ("win",)) for row in rows) else "win"))
    bonuses = (row for step in settles for row in step.bonuses if row.is_for(bet.label))
    return pays + [(odds_text(row.odds), f"{row.felt_text(variant)}, as a bonus") for row in bonuses]
