"""The `<showdown>` step."""

from collections.abc import Collection, Sequence
from typing import Any, Final

from rulekit.core.actions import ActionKind, Option
from rulekit.core.events import Event
from rulekit.core.next import DONE, Ask, Next, Run
from rulekit.core.state import Round
from rulekit.core.step import Step
from rulekit.rules.base import attribute, children, rule_class
from rulekit.rules.numbers import Exact, chips_text, whole
from rulekit.rules.report import Report
from rulekit.rules.steps import DEALING, Dealt
from rulekit.rules.values import keywords
from rulekit.rules.variant import Variant
from rulekit.rules.words import titled
from rulekit.scoring.pots import Pot, divide_among_shares
from rulekit.scoring.referee import Referee
from rulekit.scoring.shares import BestHand, Share
from rulekit.steps import bounty, carrying
from rulekit.steps.all_in import turn_up_hands
from rulekit.steps.bounty import Bounty
from rulekit.steps.carrying import DESERTED, UNOPENED, carry_unclaimed, carry_whole_pot, match_pot, paid_into_each
from rulekit.steps.chips import check_chips
from rulekit.steps.declare import declarations
from rulekit.steps.mucking import may_muck, order_of_showing
from rulekit.steps.pot import IN_POT, collect_bets, pots
from rulekit.steps.registry import register
from rulekit.steps.second_run import (
    PUT_OFF,
    RUN_TWICE,
    SECOND_RUN,
    both_runs,
    deals_from,
    only_boards_come,
)
from rulekit.steps.share_words import share_text
from rulekit.steps.shares import check_shares
from rulekit.steps.showing import Claims, as_it_lay, known_cards, show_boards, show_for_both_runs, turn_up

_HOW_OFTEN: Final = (Option("run-twice"), Option("decline", label="to run it twice"))


def _pot_name(event: Event) -> str:
    return f"side pot {event.pot}" if event.pot else "the pot"


def _forfeit_line(event: Event) -> str:
    return f"{{who}} does not win or tie all that was declared, and is left out of {_pot_name(event)}"


def _win_line(event: Event) -> str:
    line = f"{{who}} wins {{amount}} from {_pot_name(event)}"
    if event.name:
        line += " ({name})"
    if event.board:
        line += f" on the {event.board}"
    if event.cards:
        line += " with {text} ({cards})"
    return line


@register
@rule_class
class Showdown(Step):
    """
    Each pot is divided evenly among the shares that someone in it qualifies for.

    By default there is one share, for the best high hand from any cards.
    """

    tag = "showdown"
    family = "pot"
    pays_out = True
    actions = (ActionKind("run-twice"), ActionKind("decline", passive=True))
    lines = {
        "win": _win_line,
        "forfeit": _forfeit_line,
        "run-twice": "{who} agrees to run it twice",
        **carrying.LINES,
        **bounty.LINES,
    }
    odd_chips: str = attribute(
        keywords("tie-break", "position", "suit"),
        "Which winner of a share gets an odd chip: the first on the button's left, or the holder of the highest"
        " card, by rank and then suit. In a low ranking the lowest card gets it.",
        "position",
    )
    unclaimed: str = attribute(
        keywords("unclaimed", "share", "carry"),
        "What becomes of a pot that nobody contests or qualifies for: its players divide it, or it is carried to the"
        " next round.",
        "share",
    )
    losers_pay: Exact | str | None = attribute(
        "price",
        "What each loser pays into the next round's pot: an amount, or pot to match the pot that they lost.",
        None,
    )
    max_loss: Exact | None = attribute("amount", "The most that a loser pays into the next round's pot.", None)
    runs: int = attribute(
        "positive-count", "With 2, players who are all in may agree to deal the rest of the board twice.", 1
    )
    muck: bool = attribute(
        "flag", "Whether hands are shown in turn, so that a hand that can win nothing stays hidden.", False
    )
    shares: tuple[Share, ...] = children(Share, (Share(),))
    """The shares of each pot."""
    bounties: tuple[Bounty, ...] = children(Bounty, ())
    """What a winner collects for holding certain cards."""

    def begin(self, state: Round) -> Next:
        # An ante that came after the last betting round may not have been matched.
        collect_bets(state)
        if PUT_OFF in state.notes:
            return Ask(state.live[0], _HOW_OFTEN)
        if UNOPENED in state.notes:
            carry_whole_pot(state, state.live, "nobody opens")
        elif not state.live:
            carry_whole_pot(state, state.notes.get(DESERTED, ()), "nobody stays")
        else:
            self._pay_out(state)
        return DONE

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        return _HOW_OFTEN

    def may_ask(self, state: Round) -> bool:
        return False

    def act(self, state: Round, seat: int, option: Option, value: Any) -> Next:
        state.log(option.name, seat, name=option.label)
        agrees = option.name == "run-twice"
        if agrees and seat != state.live[-1]:
            return Ask(state.live[state.live.index(seat) + 1], _HOW_OFTEN)
        turn_up_hands(state)
        place = state.notes.pop(PUT_OFF)
        if not agrees:
            return Run(deals_from(state.variant, place))
        state.notes[RUN_TWICE] = True
        return Run(both_runs(state.variant, place))

    def resume(self, state: Round) -> Next:
        self._pay_out(state)
        return DONE

    def offers(self, variant: Variant) -> tuple[ActionKind, ...]:
        return self.actions if self.runs == 2 else ()

    def _pay_out(self, state: Round) -> None:
        every_pot = pots(state)
        paid = paid_into_each(state, every_pot) if self.unclaimed == "carry" else []
        first_event = len(state.events)
        unclaimed: dict[int, Exact] = {}
        if len(state.live) == 1:
            for number, pot in enumerate(every_pot):
                _pay(state, pot.seats[0], pot.amount, number)
        else:
            runs = self._show_down(state)
            for number, pot in enumerate(every_pot):
                if left := self._award_pot(state, number, pot, runs):
                    unclaimed[number] = left
        state.middle = 0
        for seat in state.seats:
            seat.stakes.pop(IN_POT, None)
        if unclaimed:
            carry_unclaimed(state, every_pot, paid, unclaimed)
        if self.losers_pay is not None or self.bounties:
            wins = [event for event in state.history()[first_event:] if event.kind == "win"]
            self._settle_up(state, every_pot, wins)

    def _settle_up(self, state: Round, every_pot: list[Pot], wins: list[Event]) -> None:
        """Have the losers pay, and then collect any bounty."""
        winners: list[set[int]] = [set() for _ in every_pot]
        for win in wins:
            winners[win.pot or 0].add(win.seat or 0)
        match_pot(state, self.owed_by_losers(every_pot, winners))
        if winners and len(winners[0]) == 1:
            for each in self.bounties:
                each.collect(state, min(winners[0]))

    def owed_by_losers(self, every_pot: Sequence[Pot], winners: Sequence[Collection[int]]) -> dict[int, Exact]:
        """What each seat owes the next pot that lost one to another and won nothing, given each pot's `winners`."""
        won = [pot for number, pot in enumerate(every_pot) if winners[number]]
        losers = {seat for pot in won for seat in pot.seats}.difference(*winners)
        lost = {seat: whole(sum([pot.amount for pot in won if seat in pot.seats])) for seat in sorted(losers)}
        return {} if self.losers_pay is None else {seat: self.losers_price(chips) for seat, chips in lost.items()}

    def losers_price(self, lost: Exact) -> Exact:
        """What a player pays to the next pot for losing so many chips of this one; 0 if losers do not pay."""
        price = lost if isinstance(self.losers_pay, str) else self.losers_pay or 0
        return min(price, self.max_loss or price)

    def shows(self, state: Round, seat: int) -> bool:
        """Whether a seat that is still in shows its hand."""
        return True

    def contenders(self, state: Round, seats: Sequence[int]) -> Sequence[int]:
        """The seats that contest a pot, out of those that have a part in it."""
        return seats

    def _show_down(self, state: Round) -> dict[str | None, Claims]:
        """Turn up the hands and say what each makes. The claims are by run, or under None if there is only one."""
        table = show_boards(state)
        if RUN_TWICE in state.notes:
            return show_for_both_runs(state, table)
        referee = state.variant.derived(Referee)
        declared = declarations(state)
        claims: Claims = {}
        shown: Claims = {}
        for seat in order_of_showing(state) if self.muck else state.live:
            claims[seat] = [None] * len(self.shares)
            if not self.shows(state, seat):
                continue
            hand = state.hand(seat)
            own = claims[seat] = referee.claims(known_cards(hand), table)
            if self.muck and may_muck(state, seat, own, shown):
                state.log("muck", seat)
                continue
            shown[seat] = own
            turn_up(hand)
            category = own[0].made.category if own[0] else ""
            state.log("show", seat, None, hand.cards, category=category, text=referee.words(own, declared.get(seat)))
        return {None: claims}

    def _award_pot(self, state: Round, number: int, pot: Pot, runs: dict[str | None, Claims]) -> Exact:
        """Pay one pot, and give the part of it that is to be carried."""
        seats = self.contenders(state, pot.seats)
        if len(seats) == 1:
            _pay(state, seats[0], pot.amount, number)
            return 0
        amounts = divide_among_shares(pot.amount, len(runs), state.variant.table.chip)
        unclaimed: Exact = 0
        for at, (run, claims) in enumerate(runs.items()):
            unclaimed += self._award(state, number, amounts[at], {seat: claims[seat] for seat in seats}, run)
        return whole(unclaimed)

    def _award(self, state: Round, pot: int, amount: Exact, claims: Claims, run: str | None) -> Exact:
        """Divide some of a pot by one run's claims, and give the chips that are to be carried."""
        referee = state.variant.derived(Referee)
        by_cards = {seat: as_it_lay(state.hand(seat)).cards for seat in claims} if self.odd_chips == "suit" else None
        parts, failed = referee.divide(amount, claims, declarations(state), by_cards)
        for seat in failed:
            state.log("forfeit", seat, board=run, pot=pot)
        if parts[0].share is None and self.unclaimed == "carry":
            return amount
        for share, _, won in parts:
            label = "" if share is None or len(self.shares) == 1 else referee.judges[share].label
            for seat, chips in won.items():
                claim = None if share is None else claims[seat][share]
                _pay(state, seat, chips, pot, claim and claim.best(), label, run)
        return 0

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        if self is variant.rule_of(Showdown):
            check_shares(variant, self, self.shares, report)
        for each in self.bounties:
            each.check(variant, report)
        if not report.was_sound("showdown"):
            return
        if self.max_loss is not None and self.losers_pay is None:
            report.error(self, '`max-loss` caps what losers pay; add `losers-pay="pot"`, or remove it', "max-loss")
        elif self.max_loss == 0:
            report.error(self, "`max-loss` must be above 0; for no cap, leave it out", "max-loss")
        check_chips(variant, self, "max-loss", [self.max_loss], report)
        if not isinstance(self.losers_pay, str):
            check_chips(variant, self, "losers-pay", [self.losers_pay], report)
        if self.runs > 2:
            report.error(self, "the board may be run once or twice; write 1 or 2", "runs")
        elif self.runs == 2 and report.was_sound(*DEALING, "wild") and (cause := why_not_twice(variant)):
            report.error(self, f"this game cannot be run twice, as {cause}; remove `runs`", "runs")

    def rankings(self) -> list[str]:
        return [share.ranking for share in self.shares]

    def describe(self, variant: Variant) -> list[str]:
        sentences = self._share_sentences(variant)
        if self.odd_chips == "suit":
            sentences.append(
                "An odd chip goes to the highest card, or in a low hand the lowest, by rank and then suit."
            )
        return sentences + self.house_sentences()

    def _share_sentences(self, variant: Variant) -> list[str]:
        if len(self.shares) == 1:
            sentences = [f"At the showdown the pot goes to {share_text(variant, self.shares[0])}."]
        else:
            sentences = [
                "At the showdown the pot is divided evenly among these shares, leaving out any that nobody makes."
            ]
            for share in self.shares:
                sentences.append(titled(share.name, f"A share goes to {share_text(variant, share)}."))
        may_go_unclaimed = all(share.qualifier or share.suit or share.facing for share in self.shares)
        if self.unclaimed == "carry":
            sentences.append("A pot that nobody contests or qualifies for is carried to the next round.")
        elif may_go_unclaimed:
            sentences.append("If nobody qualifies, the players who are still in share the pot.")
        return sentences

    def house_sentences(self) -> list[str]:
        """What the rules say of losers who pay, running it twice, mucking and bounties."""
        sentences = []
        if self.losers_pay is not None:
            price = "as much as the pot was" if isinstance(self.losers_pay, str) else chips_text(self.losers_pay)
            if self.max_loss is not None:
                price += f", up to {chips_text(self.max_loss)},"
            sentences.append(f"Each loser of a showdown pays {price} into the pot of the next round.")
        if self.runs == 2:
            sentences.append(
                "Players who are all in may agree to deal the rest of the board twice, each time for half of every pot."
            )
        if self.muck:
            sentences.append(
                "Hands are shown in turn from the last player to bet or raise."
                " One that can win nothing stays hidden, unless its player is all in."
            )
        return sentences + [each.describe() for each in self.bounties]


def why_not_twice(variant: Variant) -> str | None:
    """Why a game for a pot could never be run twice; None if it could."""
    if any(wild.follows or wild.board for wild in variant.moving_wilds):
        return "the cards of the board change what is wild"
    if any(name.startswith(SECOND_RUN) for name in variant.boards):
        return f"a board has the name of the {SECOND_RUN}"
    bets = [place for place, step in enumerate(variant.steps) if step.tag in ("bet", "brag")]
    if not any(only_boards_come(variant, place) for place in bets):
        return "no betting is followed by board cards alone"
    return None


def _pay(
    state: Round,
    seat: int,
    amount: Exact,
    pot: int,
    best: BestHand | None = None,
    share: str = "",
    run: str | None = None,
) -> None:
    state.seats[seat].stack = whole(state.seats[seat].stack + amount)
    cards, category, text = best or ((), "", "")
    state.log("win", seat, amount, cards, board=run, pot=pot, name=share, category=category, text=text)
