"""The `<settle>` step."""

from collections.abc import Sequence

from rulekit.core.next import DONE, END_ROUND, Next
from rulekit.core.state import Round
from rulekit.core.zones import Zone
from rulekit.rules.base import rule_class
from rulekit.rules.numbers import Exact, Range, odds_text, whole
from rulekit.rules.report import Report
from rulekit.rules.steps import DEALING, Dealt
from rulekit.rules.variant import Variant
from rulekit.rules.words import listed, quoted
from rulekit.scoring.conditions import rankings_read
from rulekit.scoring.judge import Judge
from rulekit.scoring.parts import Part
from rulekit.scoring.pay_rows import Pay, Row, rows_by_line
from rulekit.scoring.selection_words import judged_on
from rulekit.scoring.selections import OPPOSING, USUAL, Selector, alternatives_of
from rulekit.scoring.sight import Scoring, Sight
from rulekit.steps.dealer import Dealer
from rulekit.steps.hands import FOLDED, SETTLED, SURRENDERED, Contest, contest, holding, is_finished, leave_if_done
from rulekit.steps.parts import show_seats_parts
from rulekit.steps.payouts import Payouts, PayTerms, surrender
from rulekit.steps.paytable import (
    BUST,
    TIED,
    DealerBet,
    Verdict,
    names_the_hand,
    note_hands,
    note_row,
    reads_draws,
    rows_text,
)
from rulekit.steps.places import DEALER, UP_CARD, board_place
from rulekit.steps.registry import register
from rulekit.steps.row_kinds import best_paying_rule
from rulekit.steps.rows import check_rows, most_in_a_hand
from rulekit.steps.search import HandSearch, Judged, is_searchable
from rulekit.steps.stakes import FREE, MAIN, WAGER, Stakes, stake_selectors
from rulekit.steps.wager import Wager


@register
@rule_class
class Settle(PayTerms, DealerBet):
    """
    Pays the bets against the dealer.

    A bust hand loses. Any other stake is paid by the first pay row that fits it, or else by comparing the hands. Cards
    that can make several hands are paid for the hand that pays most. A `<settle>` that is not the last step settles
    only the side bets and the stakes that a row fits. The other stakes ride.
    """

    tag = "settle"
    pays_out = True
    repeats = True
    lines = DealerBet.lines

    def payouts(self, variant: Variant) -> Payouts:
        """What it pays. Use it through `variant.derived`."""
        return Payouts(variant, self)

    def begin(self, state: Round) -> Next:
        variant = state.variant
        last = self is variant.steps[-1]
        if last:
            state.show(state.zone(DEALER))
            for board in variant.boards:
                state.show(state.zone(board_place(board)), board)
        for seat, player in enumerate(state.seats):
            if last and variant.derived(_sets_hands) and not is_finished(state, player.hands[0]):
                show_seats_parts(state, seat)
            back = self.settle(state, seat)
            for bet in variant.derived(_other_bets) if player.stakes else ():
                back += bet.settle(state, seat) if last or not bet.paid_last else 0
            player.stack = whole(player.stack + back)
            if not last and not player.out:
                leave_if_done(state, seat)
        return DONE if last or state.live else END_ROUND

    def waits(self, state: Round, seat: int) -> bool:
        payouts = state.variant.derived(Payouts)
        cards = state.zone(DEALER).cards
        up = state.notes.get(UP_CARD)
        for hand in state.seats[seat].hands:
            if SURRENDERED not in hand.marks and SETTLED not in hand.marks and payouts.waits(holding(hand), cards, up):
                return True
        return bool(state.seats[seat].stakes) and any(key in state.seats[seat].stakes for key in self._waiting(state))

    def _waiting(self, state: Round) -> list[str]:
        """The keys of the wagers on boards that are judged on a card which the dealer has yet to draw."""
        variant = state.variant
        if not variant.derived(Judge).selects:
            return []
        held = len(state.zone(DEALER).cards)
        sights = variant.derived(_sights_of_board_wagers)
        return [key for key, sight in sights.items() if reads_draws(variant, sight, held, faces_dealer=False)]

    def settle(self, state: Round, seat: int) -> Exact:
        player = state.seats[seat]
        back: Exact = 0
        for number, hand in enumerate(player.hands):
            if hand.stakes and SETTLED not in hand.marks:
                back += self._settle_hand(state, seat, number, hand)
        for wager in state.variant.rules_of(Wager) if player.stakes else ():
            if wager.on and wager.key in player.stakes:
                back += self._settle_board(state, seat, wager, wager.on)
        return back

    def _settle_hand(self, state: Round, seat: int, number: int, hand: Zone) -> Exact:
        payouts = state.variant.derived(self.payouts)
        stakes = state.variant.derived(Stakes)
        judged = contest(state, hand)
        given_up = hand.marks.get(SURRENDERED)
        by_hands = given_up is None and not state.variant.has_target
        back: Exact = 0
        riding = False
        paid: tuple[str, ...] = ()
        for name, amount, keys in stakes.on(hand):
            if given_up is None:
                verdict = payouts.on_stake(name, judged.facts, judged.dealer)
                bonus = payouts.bonus(name, judged.facts, judged.dealer) if self.bonuses else None
            else:
                verdict = surrender(given_up)
                bonus = None
            if hand.down and (verdict or bonus) and FOLDED not in hand.marks:
                state.show(hand)
            told = name if stakes.told else ""
            cards = () if hand.down else hand.cards
            if verdict:
                parts = hand.stakes if keys == MAIN else {}
                own = amount - parts.get(FREE, 0)
                first = parts.get(WAGER, 0)
                net = verdict.net(amount if verdict.odds > 0 else own, first)
                state.log("settle", seat, net, cards, 0, number, name=told, text=verdict.reason, result=verdict.result)
                if verdict.row or by_hands or verdict.judged:
                    _note(state, verdict, judged if by_hands or verdict.judged else None)
                back = back + own + net
                paid = paid + keys
            riding |= not verdict
            if bonus:
                won = bonus.net(amount, 0)
                state.log("settle-bonus", seat, won, hand=number, name=told, text=bonus.reason, result=bonus.result)
                _note(state, bonus, judged if by_hands or bonus.judged else None)
                back += won
        if riding:
            hand.take_back(paid)
            _note_tie(state, seat, hand, judged)
        else:
            hand.marks = {**hand.marks, SETTLED: True}
        return back

    def _settle_board(self, state: Round, seat: int, wager: Wager, board: str) -> Exact:
        payouts = state.variant.derived(self.payouts)
        stakes = state.seats[seat].stakes
        judged = contest(state, board, seat)
        amount = stakes[wager.key]
        verdict = payouts.on_stake(wager.label, judged.facts, judged.dealer)
        back = stakes.pop(wager.key) if verdict else 0
        bonus = payouts.bonus(wager.label, judged.facts, judged.dealer)
        if (verdict or bonus) and state.hand(seat).down:
            places = payouts.paying.places(wager.label) | payouts.bonuses.places(wager.label)
            if names_the_hand(state.variant, places):
                state.show(state.hand(seat))
        for kind, one in (("settle", verdict), ("settle-bonus", bonus)):
            if one:
                net = one.net(amount, amount)
                state.log(kind, seat, net, board=board.casefold(), name=wager.label, text=one.reason, result=one.result)
                explained = one if one is bonus else self._with_cards_missed(one, wager)
                _note(state, explained, judged if one is not BUST else None)
                back += net
        return back

    def _with_cards_missed(self, verdict: Verdict, wager: Wager) -> Verdict:
        """The verdict of a row for all that is left, with the cards that the rows above compared the board with."""
        is_left_over = verdict.row is not None and not verdict.row.asked
        if not is_left_over or wager.selects:
            return verdict
        for row in reversed(self.rows):
            if row.is_for(wager.label) and row.against and not (row.of or row.first):
                return verdict._replace(judged=row.selector.focuses()[:1])
        return verdict

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        if self is variant.rule_of(Settle) and variant.rule_of(Wager) and report.sound("play", "wager", "raise"):
            _check_stake_names(variant, report)
        for row in self.bonuses:
            if row.odds < 0:
                report.error(row, "a bonus is paid on top and takes nothing; to take a stake use `<pay>`", "odds")
        if not report.was_sound(*DEALING):
            return
        if self is not variant.steps[-1]:
            self._check_early(variant, before, report)
        elif variant.has_target and before.most:
            if not any(out.dealer for out in variant.dealt) and not variant.rule_of(Dealer):
                report.warn(self, "the dealer has no cards, so every hand beats a total of 0; add a `<dealer>` step")
        elif not _is_opposed(variant) and not variant.rules_of(Row) and not report.failed:
            report.warn(self, "with no opposing hand and no `<pay>` rows, every stake loses; add one or the other")

    def _check_early(self, variant: Variant, before: Dealt, report: Report) -> None:
        if variant.steps[-1].tag != self.tag or not report.sound("side-bet.*"):
            return
        if not (before.most or before.on_board()):
            report.error(self, "no hand has been dealt yet, so there is nothing to settle; move it to the end")
        elif self.dealer_blackjack_takes != PayTerms.dealer_blackjack_takes and variant.has_target:
            message = "only the last `<settle>` looks for a dealer blackjack; move this there"
            report.error(self, message, "dealer-blackjack-takes")
        for name in ("ties", "blackjack-pays"):
            if getattr(self, field := name.replace("-", "_")) != getattr(PayTerms, field):
                report.warn(self, f"only the last `<settle>` compares the hands, so `{name}` does nothing here", name)

    def advise(self, variant: Variant, report: Report) -> None:
        check_rows(variant, self, self.rows, Judged(), report)
        check_rows(variant, self, self.bonuses, Judged(even_bust=True), report)

    def rankings(self) -> list[str]:
        return rankings_read((*self.rows, *self.bonuses))

    def describe(self, variant: Variant) -> list[str]:
        if self is not variant.steps[-1]:
            return [self._early_text(variant)]
        return [*self._last_text(variant), *_judged_on_lines(variant)]

    def _last_text(self, variant: Variant) -> list[str]:
        ties = "push" if self.ties == "push" else f"go to the {self.ties}"
        if not variant.has_target:
            table = f"Each stake is paid by {self._table_name(variant)}. " if self.rows else ""
            if not _is_opposed(variant):
                return [f"{table}A stake that no row fits loses." if table else "Every stake loses."]
            if _sets_hands(variant):
                return [
                    f"Each part is compared with the same part of the dealer's, and ties {ties}.",
                    self._by_parts(table),
                ]
            if self.pays_every_hand():
                return [table.strip()]
            better = "better hand"
            if variant.points:
                better = "lower total" if variant.points.low_wins else "higher total"
            return [f"{table}{'Where no row fits, the' if table else 'The'} {better} wins 1:1, and ties {ties}."]
        opening = "The pay table comes next. Only where no row applies, the" if self.rows else "The"
        takes = "A dealer blackjack takes every stake from the hands that it beats."
        if self.dealer_blackjack_takes == "wager":
            takes = (
                "From the hands that it beats, a dealer blackjack takes only the first wager, which rides on the"
                " player's first hand. Bust hands have lost already, and every other stake comes back."
            )
        if not self._compares():
            return ["A bust has lost. Every other hand goes by the pay table.", takes]
        pays = f" and pays {odds_text(self.blackjack_pays)}" if self._pays_blackjack(variant) else ""
        return [
            f"A bust has lost. {opening} higher total, or a dealer bust, wins 1:1; ties {ties};"
            f" and a blackjack beats any other total{pays}.",
            takes,
        ]

    def _by_parts(self, table: str) -> str:
        """What is paid for a hand that was set, after the sentence about any pay table."""
        if self.pays_every_hand():
            return table.strip()
        opening = f"{table}Where no row fits, a" if table else "A"
        return f"{opening} hand that wins more parts than it loses wins 1:1, and one that wins as many pushes."

    def _early_text(self, variant: Variant) -> str:
        paid = []
        if self is variant.rule_of(Settle) and any(not bet.paid_last for bet in _other_bets(variant)):
            paid.append("the side bets")
        if self.rows:
            paid.append(f"any stakes that fit {self._table_name(variant)}")
        if self.bonuses:
            paid.append("any bonuses")
        if not paid:
            paid.append("the hands that are out")
        return f"The dealer settles {listed(paid, 'and')}. Other stakes ride, and a player with none left is out."

    def pays_every_hand(self) -> bool:
        """Whether it has a row that asks for nothing, so that no stake is left to the usual comparison."""
        return any(not row.asked and not row.stake for row in self.rows)

    def tables(self, variant: Variant) -> list[tuple[str, tuple[Row, ...]]]:
        """The heading and the rows of its pay table, and of its bonuses."""
        every = variant.rules_of(Settle)
        place = next(place for place, step in enumerate(every, 1) if step is self)
        number = f" {place}" if len(every) > 1 else ""
        return [(f"Pay table{number}", self.rows), (f"Bonuses{number}", self.bonuses)]

    def _table_name(self, variant: Variant) -> str:
        heading, _ = self.tables(variant)[0]
        return f"the {heading.lower()}" if len(variant.rules_of(Settle)) == 1 else heading.lower()

    def sections(self, variant: Variant) -> list[tuple[str, list[str]]]:
        several = len(variant.derived(Stakes).names) > 1
        whose = "each stake" if several else "each hand"
        if variant.has_target:
            whose = "each stake of a hand that is not bust" if several else "a hand that is not bust"
        openings = (
            f"For {whose}, the first row that matches applies.",
            "The first that fits a stake is paid on top, win or lose, unless the hand was given up.",
        )
        payouts = variant.derived(self.payouts)
        tables = zip(self.tables(variant), openings, (payouts.paying, payouts.bonuses), strict=True)
        sections = []
        for (title, rows), opening, paying in tables:
            if rows:
                stakes = list(variant.derived(Stakes).names.values())
                best_paying = best_paying_rule(variant, paying, most_in_a_hand(variant), stakes)
                lines = _row_lines(variant, rows)
                sections.append((title, [" ".join([opening, *best_paying]), *lines]))
        return sections

    def _compares(self) -> bool:
        """Whether some hand may be left to the usual comparison."""
        return any(all(row.conditions for row in self._sure_rows(dealer)) for dealer in (False, True))

    def _pays_blackjack(self, variant: Variant) -> bool:
        """Whether a blackjack may win with no row to take it first, or the first row gives it those same odds."""
        if not is_searchable(variant):
            return True
        for first in self._sure_rows(dealer_blackjack=False)[:1]:
            # The sentence says that wins pay 1:1, so any other odds are worth repeating.
            if first.conditions == {"blackjack": True} and first.odds == self.blackjack_pays and first.odds != 1:
                return True
        search = HandSearch(variant)
        blackjack = Pay(blackjack=True, count=Range(2, 2), odds=self.blackjack_pays)
        for dealer_blackjack in (False, True) if self.ties == "player" else (False,):
            rows = [row for row in self._sure_rows(dealer_blackjack) if not row.sight(Scoring(variant)).up]
            if search.may_match(blackjack, Judged(), rows):
                return True
        return False

    def _sure_rows(self, dealer_blackjack: bool) -> list[Pay]:
        """The rows that are for every stake, and ask nothing more of the dealer's final hand than this."""
        rows = (row for row in self.rows if row.on_dealer <= {"dealer_blackjack"} and not row.stake)
        return [row for row in rows if row.dealer_blackjack in (None, dealer_blackjack)]


def _sets_hands(variant: Variant) -> bool:
    return bool(variant.rule_of(Part))


def _other_bets(variant: Variant) -> list[DealerBet]:
    """The bets that are paid after the hands: insurance, and then the side bets."""
    bets = (bet for bet in variant.rules_of(DealerBet) if not isinstance(bet, Settle))
    return sorted(bets, key=lambda bet: not bet.paid_last)


def _sights_of_board_wagers(variant: Variant) -> dict[str, Sight]:
    """What the last `<settle>` reads for each wager on a board, by the wager's key."""
    return {wager.key: variant.derived(Payouts).sight(wager.label) for wager in variant.rules_of(Wager) if wager.on}


def stakes_left(variant: Variant, rows: Sequence[Row]) -> list[list[str]]:
    """For each row of a table, the stakes that can still reach it, once a row above has taken all the hands of one."""
    stakes = list(variant.derived(Stakes).names.values())
    left = stakes
    found = []
    for row in rows:
        found.append(left if left != stakes else [])
        if row.stake and not row.asked:
            left = [stake for stake in left if not row.is_for(stake)]
    return found


def _row_lines(variant: Variant, rows: Sequence[Row]) -> list[str]:
    """A sentence for each line of a table, and one before the rows that are for only the stakes that are left."""
    lines = []
    told: list[str] = []
    left_at = stakes_left(variant, rows)
    for place, alike in rows_by_line(rows).items():
        row = alike[0]
        left = left_at[place]
        if left and left != told and not row.stake:
            bets = "bet" if len(left) == 1 else "bets"
            lines.append(f"The rows from here on are for the {listed(left, 'and')} {bets}.")
            told = left
        lines.append(rows_text(variant, alike, _shared_default(variant, row)))
    return lines


def _shared_default(variant: Variant, row: Row) -> Selector:
    """What all the stakes that a row may pay say of the cards to judge, if they say the same."""
    selectors = variant.derived(stake_selectors)
    stakes = [name for name in variant.derived(Stakes).names.values() if row.is_for(name)]
    defaults = {selectors.get(name.casefold(), USUAL) for name in stakes}
    return defaults.pop() if len(defaults) == 1 else USUAL


def _judged_on_lines(variant: Variant) -> list[str]:
    """A sentence for the stakes that are judged on each choice of cards."""
    selectors = variant.derived(stake_selectors)
    names = variant.derived(Stakes).names.values()
    lines = []
    for selector in dict.fromkeys(selectors.values()):
        stakes = [name for name in names if selectors.get(name.casefold()) == selector]
        subject = f"The {listed(stakes, 'and')} {'bet is' if len(stakes) == 1 else 'bets are'}"
        if len(names) == 1:
            subject = "The wager is"
        best = ", whichever pays most" if alternatives_of([], selector) else ""
        lines.append(f"{subject} judged on {judged_on(variant, selector, 'the hand')}{best}.")
    return lines


def _check_stake_names(variant: Variant, report: Report) -> None:
    """Each stake that a row names exists. One that does not is reported at its first row alone."""
    names = list(variant.derived(Stakes).names.values())
    seen = {name.casefold() for name in names}
    for row in (row for step in variant.rules_of(Settle) for row in (*step.rows, *step.bonuses)):
        if row.stake and row.stake.casefold() not in seen:
            seen.add(row.stake.casefold())
            report.unknown(row, f"there is no stake {quoted(row.stake)}", "stake", row.stake, names)


def _is_opposed(variant: Variant) -> bool:
    """Whether any wager backs a hand that has another to play against."""
    judge = variant.derived(Judge)
    focuses = [focus for selector in variant.derived(stake_selectors).values() for focus in selector.focuses()]
    if any(judge.opponent(focus) != OPPOSING for focus in focuses):
        return True
    return any(judge.other_board(wager.on) if wager.on else judge.has_dealer for wager in variant.rules_of(Wager))


def _note_tie(state: Round, seat: int, hand: Zone, judged: Contest) -> None:
    """Remember that a hand plays on after a tie, if everyone can see that it is one."""
    all_face_up = not any(zone.down for zone in (hand, *state.shared.values()))
    if all_face_up and judged.facts.other.result == "tie":
        state.notes[TIED] = (*state.notes.get(TIED, ()), (seat, len(state.events)))


def _note(state: Round, verdict: Verdict, judged: Contest | None) -> None:
    if verdict.row:
        note_row(state, verdict)
    if judged:
        note_hands(state, verdict, judged)
