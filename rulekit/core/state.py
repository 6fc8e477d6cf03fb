"""The state of one round, which the steps change. Nothing here belongs to any one game."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from mypy_extensions import mypyc_attr

from rulekit.core.actions import Action
from rulekit.core.earlier import Earlier
from rulekit.core.events import PRIVATE_SHOW, Event
from rulekit.core.next import DONE, Ask, Next, Take
from rulekit.core.shoe import NO_CARDS
from rulekit.core.source import CardSource, Place
from rulekit.core.zones import BOARD_PLACE, NOBODY, ONLY, Seat, Zone
from rulekit.errors import RulekitError
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.variant import Variant

if TYPE_CHECKING:
    from rulekit.core.step import Step


class Frame(NamedTuple):
    """A list of steps that waits, at one of them, for those that it has run."""

    steps: "tuple[Step, ...]"
    """The steps."""
    at: int
    """The number of the one in play."""
    seat: int | None = None
    """The one seat that they are for, if they are not for all."""


@mypyc_attr(serializable=True)
class Round:
    """Everything about a round in play."""

    __slots__ = (
        "aside", "at", "callers", "carried", "choices", "cut_short", "discarded", "earlier", "events", "live", "middle",
        "notes", "only_for", "passes", "seats", "secrets", "shared", "source", "start", "steps", "variant", "waiting",
    )  # fmt: skip

    variant: Variant
    """The rules."""
    source: CardSource
    """Where the cards come from."""
    start: tuple[Exact, ...]
    """Each seat's stack before the round."""
    carried: Exact
    """The chips that lay in the pot before the round."""
    seats: list[Seat]
    """The players."""
    live: tuple[int, ...]
    """The seats that are still in."""
    shared: dict[str, Zone]
    """The cards that are no seat's, by their `Place`."""
    middle: Exact
    """The chips on the table that are no seat's stake."""
    discarded: int
    """How many of this round's cards are among the source's discards. A shuffle always takes the oldest."""
    aside: tuple[Card, ...]
    """Cards that are out of play, but are shuffled back only when there are no others."""
    earlier: Earlier | None
    """What is known of the discards that earlier rounds left, if there are any."""
    notes: dict[str, Any]
    """What the steps must remember. The values are immutable, and public: every view carries them."""
    choices: dict[int, Action | None]
    """What each seat has chosen in secret. A view has None for the others' choices."""
    events: list[tuple[Any, ...]]
    """What has happened, as an onlooker sees it: the fields of each `Event`. Use `log` and `history`."""
    secrets: list[tuple[int, int, tuple[Any, ...]]]
    """What some know beyond that: the place of an event, who knows, and all of it."""
    steps: "tuple[Step, ...]"
    """The steps in play."""
    at: int
    """The number of the one in play."""
    passes: int
    """How many passes the repeat in play has finished; 0 outside one."""
    only_for: int | None
    """The one seat that they are for, if they are not for all."""
    callers: tuple[Frame, ...]
    """The lists of steps that wait for those in play, the round's own steps first."""
    waiting: Ask | Take | None
    """What must be answered before the round can go on; None once it is over."""
    cut_short: bool
    """Whether a step has decided the round before its end."""

    def __init__(self, variant: Variant, source: CardSource, stacks: tuple[Exact, ...], carried: Exact = 0) -> None:
        self.variant = variant
        self.source = source
        self.start = stacks
        self.live = tuple(range(len(stacks)))
        self.seats = [Seat(stacks[seat], [Zone(seat)]) for seat in self.live]
        self.carried = carried
        self.middle = carried
        self.shared = {}
        self.discarded = 0
        self.aside = ()
        self.notes = {}
        self.choices = {}
        self.events = []
        self.secrets = []
        self.steps = cast("tuple[Step, ...]", variant.steps)
        self.at = -1
        self.passes = 0
        self.only_for = None
        self.callers = ()
        self.waiting = None
        self.cut_short = False
        self.earlier = None

    @property
    def step(self) -> "Step":
        """The step in play."""
        return self.steps[self.at]

    @property
    def place(self) -> int:
        """Where the round is among the variant's own steps."""
        return self.callers[0].at if self.callers else self.at

    def go_to(self, place: int) -> Next:
        """End the step in play, and go on at another place among the steps."""
        self.at = place - 1
        return DONE

    def players(self) -> tuple[int, ...]:
        """The seats that are still in, and that the step in play is for."""
        if self.only_for is None:
            return self.live
        return (self.only_for,) if self.only_for in self.live else ()

    def drop(self, seat: int) -> None:
        """Take a seat out of the round."""
        self.seats[seat].out = True
        if seat in self.live:
            place = self.live.index(seat)
            self.live = self.live[:place] + self.live[place + 1 :]

    def payoffs(self) -> list[Exact]:
        """Each seat's net chips since the round began."""
        return [whole(seat.stack - self.start[number]) for number, seat in enumerate(self.seats)]

    def hand(self, seat: int) -> Zone:
        """A seat's first hand, which in most games is its only one."""
        return self.seats[seat].hands[0]

    def zone(self, place: str) -> Zone:
        """The shared cards at a place."""
        zone = self.shared.get(place)
        if zone is None:
            zone = self.shared[place] = Zone()
        return zone

    def board(self, name: str = "board") -> Zone:
        """One of the variant's boards, by the name that its `<deal>` gives it. It is empty until it is dealt to."""
        if name.casefold() not in self.variant.boards:
            known = ", ".join(self.variant.boards) or "none"
            raise RulekitError(f"`<{self.step.tag}>` asks for the board {name!r:.40}, and the game has {known}")
        return self.zone(BOARD_PLACE + name.casefold())

    def zones(self) -> list[Zone]:
        """Every hand and board."""
        return [hand for seat in self.seats for hand in seat.hands] + list(self.shared.values())

    def log(
        self,
        kind: str,
        seat: int | None = None,
        amount: Exact | None = None,
        cards: tuple[Card, ...] = (),
        down: int = 0,
        hand: int = 0,
        board: str | None = None,
        pot: int | None = None,
        name: str = "",
        category: str = "",
        text: str = "",
        also: int | None = None,
        result: str = "",
        adds: bool = False,
    ) -> None:
        """Add an `Event` with these fields. Only its seat, and `also` that one, see its first `down` cards."""
        if down:
            whole_of_it = kind, seat, amount, cards, down, hand, board, pot, name, category, text, result, adds
            self.secrets.append((len(self.events), ONLY[seat] | ONLY[also], whole_of_it))
            cards = (UNKNOWN,) * down + cards[down:]
        self.events.append((kind, seat, amount, cards, down, hand, board, pot, name, category, text, result, adds))

    def log_secret(self, event: Event, seen_by: int) -> None:
        """Add an event whose first `down` cards only a set of seats sees, which may leave out its own."""
        self.secrets.append((len(self.events), seen_by, event))
        self.events.append(event._replace(cards=(UNKNOWN,) * event.down + event.cards[event.down :]))

    def tell(self, seat: int, event: Event) -> None:
        """Let one seat see this in place of the latest event, unless it already knows more."""
        self.secrets.append((len(self.events) - 1, ONLY[seat], event))

    def history(self) -> tuple[Event, ...]:
        """The events, with all the secrets that this state holds."""
        events = self.events.copy()
        for at, _, event in self.secrets[::-1]:
            events[at] = event
        return tuple(map(Event._make, events))

    def deal(self, seat: int, count: int, down: int, then: Callable[["Round"], Next], hand: int = 0) -> Take:
        """The request to deal cards to a seat, the first `down` of them face down, and `then` to go on."""
        return Take(count, (seat,), partial(_dealt, seat, hand, down, then))

    def give(self, seat: int, cards: tuple[Card, ...], down: int, hand: int = 0) -> None:
        """Put cards that were just taken into a seat's hand, and log the deal."""
        if cards:
            if down > len(cards):
                down = len(cards)
            self.seats[seat].hands[hand].add(cards, down)
            self.log("deal", seat, None, cards, down, hand)

    def give_blind(self, seat: int, cards: tuple[Card, ...]) -> None:
        """Put cards that were just taken into a seat's hand, where nobody sees them until it looks."""
        self._give_unseen(seat, cards, NOBODY, "blind")

    def give_outward(self, seat: int, cards: tuple[Card, ...]) -> None:
        """Put cards that were just taken into a seat's hand, where all the other seats see them. No onlooker does."""
        others = sum([ONLY[other] for other in range(len(self.seats)) if other != seat])
        self._give_unseen(seat, cards, others, "outward")

    def _give_unseen(self, seat: int, cards: tuple[Card, ...], seen_by: int, name: str) -> None:
        if cards:
            self.hand(seat).add_unseen(cards, seen_by)
            self.log_secret(Event("deal", seat, None, cards, len(cards), name=name), seen_by)

    def look(self, seat: int) -> None:
        """Let a seat see the cards that it was dealt blind, if it has any. Everyone knows that it has looked."""
        hand = self.hand(seat)
        if hand.is_blind:
            cards = hand.look()
            self.log("look", seat, None, cards, len(cards))

    def show(self, zone: Zone, board: str | None = None) -> None:
        """Turn the cards of a hand or a board face up. Its event has the board's own name, unless one is given."""
        if zone.down:
            zone.turn_up()
            self.log("show", zone.owner, None, zone.cards, 0, self._hand_number(zone), board or self._board_name(zone))

    def show_to(self, seat: int, zone: Zone, cards: Sequence[Card] | None = None) -> None:
        """Let one seat see some face-down cards of a hand or a board, by default all. They stay face down."""
        hidden = zone.facing(down=True)
        shown = hidden if cards is None else tuple(cards)
        if not 0 <= seat < len(self.seats):
            raise RulekitError(f"`<{self.step.tag}>` shows cards to seat {seat}, and there is no such seat")
        if Counter(shown) - Counter(hidden):
            raise RulekitError(f"`<{self.step.tag}>` shows cards that do not lie face down in that hand or board")
        if shown:
            zone.let_see(seat, shown)
            number = self._hand_number(zone)
            self.log(PRIVATE_SHOW, zone.owner, None, shown, len(shown), number, self._board_name(zone), also=seat)

    def _hand_number(self, zone: Zone) -> int:
        """Which of its owner's hands a zone is; 0 if it is none."""
        if zone.owner is None:
            return 0
        hands = self.seats[zone.owner].hands
        return hands.index(zone) if zone in hands else 0

    def _board_name(self, zone: Zone) -> str | None:
        """The name of the board that a zone is; None if it is a hand."""
        for place, shared in self.shared.items():
            if shared is zone and place.startswith(BOARD_PLACE):
                return place.removeprefix(BOARD_PLACE)
        return None

    def pay(self, seat: int, amount: Exact) -> None:
        """Move chips from a stack to the middle, for good."""
        if not 0 <= amount <= self.seats[seat].stack:
            raise RulekitError(f"`<{self.step.tag}>` takes {amount} from a stack of {self.seats[seat].stack}")
        self.seats[seat].stack = whole(self.seats[seat].stack - amount)
        self.middle = whole(self.middle + amount)

    def discard(self, cards: Sequence[Card]) -> None:
        """Put cards out of play. Their event must be a `burn`, a `discard` or a `fold`."""
        self.discarded += len(cards)
        self.source.discard(cards)

    def discard_aside(self) -> None:
        """Put the cards that were set aside with the other discards."""
        self.discard(self.aside)
        self.aside = ()

    def take(self, count: int, places: Sequence[Place]) -> tuple[Card, ...]:
        """Cards from the source, to answer a `Take`."""
        cards = self.source.take(count, places)
        while len(cards) < count and self.reshuffle():
            cards += self.source.take(count - len(cards), places)
        return cards

    def reshuffle(self) -> bool:
        """Shuffle the discards back, or failing those the cards set aside, and say whether there were any."""
        if not self.source.reshuffle():
            self.discard_aside()
            if not self.source.reshuffle():
                return False
        self.discarded = 0
        self.earlier = None
        self.log("shuffle", text="the deck has run out")
        return True

    def copy(self, source: CardSource) -> "Round":
        """An independent copy that draws from another source."""
        twin = Round.__new__(Round)
        twin.variant = self.variant
        twin.source = source
        twin.start = self.start
        twin.live = self.live
        twin.carried = self.carried
        twin.seats = [seat.copy() for seat in self.seats]
        twin.shared = {place: zone.copy() for place, zone in self.shared.items()}
        twin.middle = self.middle
        twin.discarded = self.discarded
        twin.aside = self.aside
        twin.earlier = self.earlier
        twin.notes = self.notes.copy()
        twin.choices = self.choices.copy()
        twin.events = self.events.copy()
        twin.secrets = self.secrets.copy()
        twin.steps = self.steps
        twin.at = self.at
        twin.passes = self.passes
        twin.only_for = self.only_for
        twin.callers = self.callers
        twin.waiting = self.waiting
        twin.cut_short = self.cut_short
        return twin

    def as_seen_by(self, seat: int | None) -> "Round":
        """A copy that holds nothing which a seat, or for None an onlooker, does not know. It has no cards to deal."""
        seen = self.copy(NO_CARDS)
        eyes = ONLY[seat]
        for player in seen.seats:
            for hand in player.hands:
                if hand.down:
                    hand.hide_from(eyes)
        for zone in seen.shared.values():
            if zone.down:
                zone.hide_from(eyes)
        if self.aside:
            seen.aside = (UNKNOWN,) * len(self.aside)
        if self.earlier and self.earlier.private:
            seen.earlier = self.earlier.known_to(seat)
        seen.secrets = [secret for secret in self.secrets if secret[1] & eyes]
        for other in self.choices:
            seen.choices[other] = self.choices[other] if other == seat else None
        if isinstance(self.waiting, Take):
            seen.waiting = Take(self.waiting.cards, (), tuple)
        elif self.waiting and self.waiting.seat != seat:
            seen.waiting = Ask(self.waiting.seat, (), self.waiting.hand)
        return seen


def _dealt(
    seat: int, hand: int, down: int, then: Callable[[Round], Next], state: Round, cards: tuple[Card, ...]
) -> Next:
    state.give(seat, cards, down, hand)
    return then(state)
