"""Round after round, while players come and go and the game changes."""

from collections.abc import Iterable, Sequence
from numbers import Integral

from rulekit.core.earlier import Earlier
from rulekit.core.shoe import Shoe
from rulekit.core.stream import Stream
from rulekit.engine import documents
from rulekit.engine.documents import Document, count, need, typed
from rulekit.engine.game import Game, game_document, replayed, start_round, starting_stacks, state_of
from rulekit.engine.memory import earlier_document, read_earlier, remembered
from rulekit.engine.past import read_shoe, shoe_document
from rulekit.engine.progress import Progress
from rulekit.engine.roster import MOST_PEOPLE, Account, Person, rename
from rulekit.engine.seating import next_after, places_after, seat_order, without_seat
from rulekit.errors import IllegalAction, RulekitError
from rulekit.format.load import checked_variant
from rulekit.rules import limits
from rulekit.rules.numbers import Exact, Number, Range, exact, whole
from rulekit.rules.schedule import Schedule
from rulekit.rules.variant import Variant


class Table:
    """Deals one game after another. It carries the stacks and the shoe, and moves the button."""

    variant: Variant
    """The rules of the latest round, or else of the first."""
    game: Game | None
    """The latest round."""
    rounds: int
    """How many rounds have been dealt."""

    def __init__(
        self,
        variant: Variant | Schedule,
        players: Sequence[str] | int | None = None,
        *,
        seed: int | str | None = None,
        stacks: Sequence[Number] | None = None,
        cards: str | Iterable[str] | None = None,
        rebuy: bool = False,
    ) -> None:
        """
        Seat the players.

        @param variant The rules, from `rulekit.load`; or a schedule, from `rulekit.load_schedule`.
        @param players Their names, or how many; by default the fewest that the variant allows.
        @param seed Fixes every shuffle, which otherwise comes from the operating system.
        @param stacks Each player's chips, in place of the variant's starting stack.
        @param cards Cards to put on top of the deck. What one round leaves of them is dealt in the next.
        @param rebuy Whether a player who cannot cover a round buys another starting stack. If not, they sit out.
        """
        if isinstance(players, str):
            raise RulekitError(f"players is a list of names, such as [{players!r:.40}]")
        names = tuple(players) if isinstance(players, Iterable) else None
        seats = len(names) if names is not None else None if isinstance(players, Iterable) else players
        chips, self._progress = starting_stacks(variant, seats, stacks), None
        if isinstance(variant, Schedule):
            if rebuy and variant.tournament:
                raise RulekitError("a tournament has no rebuys")
            self._progress = Progress(variant)
            variant = self._progress.variant(self._progress.open_games(len(chips))[0], 1)
        names = names or tuple(f"Player {number + 1}" for number in range(len(chips)))
        self.variant, self.game, self.rounds, self._rebuy = variant, None, 0, bool(rebuy)
        # Those who leave stay in this list, so the places in it that the others below refer to never change.
        self._people = [Person(name, stack, stack, stack) for name, stack in zip(names, chips, strict=True)]
        self._seated: tuple[int, ...] = ()
        self._last_for_pot: tuple[int, ...] = ()
        self._shoe = Shoe(variant.deck, Stream(seed), cards)
        self._seen: Earlier | None = None  # What everyone saw of the discards, while no round remembers it.

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, clockwise."""
        return tuple([self._people[at].name for at in self._here()])

    @players.setter
    def players(self, names: Sequence[str]) -> None:
        """Rename them."""
        rename([self._people[at] for at in self._here()], names)

    @property
    def seating(self) -> tuple[int, ...]:
        """For each seat of the latest round, the player's place in `players`; -1 for one who has left since."""
        here = self._here()
        return tuple([here.index(at) if at in here else -1 for at in self._seated])

    @property
    def stacks(self) -> list[Exact]:
        """Each player's chips now, in the order of `players`."""
        chips = self._chips()
        return [chips[at] for at in self._here()]

    @property
    def winnings(self) -> list[Exact]:
        """Each player's chips less all that they bought."""
        chips = self._chips()
        return [whole(chips[at] + self._people[at].taken - self._people[at].bought) for at in self._here()]

    @property
    def can_deal(self) -> bool:
        """Whether the last round is over and enough players can cover another."""
        return self._is_idle() and self._seats_able(self._next_variant())

    @property
    def choices(self) -> tuple[Variant, ...]:
        """The games from which the next round's dealer may choose, if the schedule lets one choose now."""
        if not (self._progress and self._is_idle()):
            return ()
        games = sorted(self._open_games().items())
        # A game that cannot go on is cut short.
        if not (self._progress.must_choose or len(games) > 1):
            return ()
        return tuple([variant for _, variant in games if self._seats_able(variant)])

    @property
    def chooser(self) -> int | None:
        """The place in `players` of the one who picks from `choices`; None if there are none."""
        return self._here().index(self._chooser()) if self.choices else None

    @property
    def level(self) -> int:
        """The level of the stakes in the latest round, from 1."""
        return max(1, self._progress.level) if self._progress else 1

    @property
    def places(self) -> list[int | None]:
        """Where each player has finished in a tournament, from 1; None for one who is still in, and in other play."""
        places = self._places()
        return [places[at] for at in self._here()]

    def join(self, name: str, stack: Number | None = None) -> None:
        """Seat a player after the others, with the starting stack or with theirs. They play from the next round."""
        rules = self._progress.schedule if self._progress else self.variant
        if not isinstance(name, str) or not name.strip() or len(name) > limits.NAME_LENGTH:
            raise RulekitError(f"a name is a text of 1 to {limits.NAME_LENGTH} characters, not {name!r:.40}")
        chips = (rules.stack if isinstance(rules, Schedule) else rules.table.stack) if stack is None else exact(stack)
        if chips <= 0:
            raise RulekitError("every stack must be above 0")
        self._not_in_a_tournament("join")
        if name in self.players:
            raise IllegalAction(f"{name!r:.40} is at the table already; choose another name")
        if len(self.players) >= rules.seats[-1]:
            raise IllegalAction(f"the table is full: {rules.title} seats at most {rules.seats[-1]}")
        if person := next((person for person in self._people if person.name == name), None):
            person.present, person.sitting_out, person.buy_in = True, False, chips
            person.buy(chips)
        elif len(self._people) < MOST_PEOPLE:
            self._people.append(Person(name, chips, chips, chips))
        else:
            raise IllegalAction(f"{MOST_PEOPLE} players have sat at this table, which is the most; start another")

    def leave(self, name: str | int) -> Exact:
        """Take a player from the table, and give their chips. Raises `IllegalAction` while they are in a round."""
        at = self._find(name)
        self._not_in_a_tournament("leave")
        if at in self._seated and not self._is_idle():
            raise IllegalAction(f"{self._people[at].name} is in this round, and may leave when it is over")
        person, stack = self._people[at], self._chips()[at]
        person.chips, person.taken, person.present = whole(person.chips - stack), whole(person.taken + stack), False
        return stack

    def sit_out(self, name: str | int, out: bool = True) -> None:
        """Leave a player out from the next round on, with their seat and their chips; or with False, deal them in."""
        at = self._find(name)
        if out and self._is_tournament():
            raise IllegalAction("everyone in a tournament is dealt in")
        self._people[at].sitting_out = bool(out)

    def rebuy(self, player: int | str) -> None:
        """Add another starting stack for a player, given by name or by place. It plays from the next round."""
        person = self._people[self._find(player)]
        if self._is_tournament():
            raise IllegalAction("a tournament has no rebuys")
        person.buy(person.buy_in_at(self.variant))

    def deal(self, variant: Variant | None = None) -> Game:
        """
        Start the next round. Raises `IllegalAction`, and changes nothing, if it cannot be played.

        @param variant The game from now on. Under a schedule it is one of `choices`. By default the game stays, or
        changes as the schedule says.
        @return The round.
        """
        if not self._is_idle():
            raise IllegalAction("the last round is not over")
        number, rules = self._picked(variant)
        able, chips, places = self._in_order(rules), self._chips(), self._places()
        if len(able) < rules.seats[0]:
            raise IllegalAction(
                "the tournament is over" if 1 in places else "too few players have the chips for another round"
            )
        if len(able) > rules.seats[-1]:
            raise IllegalAction(
                f"{rules.title} seats {Range(rules.seats[0], rules.seats[-1])}, and {len(able)} are playing"
            )
        bought = {at: self._people[at].buy_in_at(rules) for at in able if not rules.can_play(chips[at])}
        shoe, shuffled = self._next_shoe(rules)
        were = [self._seated.index(at) if at in self._seated else None for at in able]
        earlier = remembered(state_of(self.game), shoe, were) if self.game else self._seen if shoe.discards else None
        game = start_round(rules, [chips[at] + bought.get(at, 0) for at in able], shoe, shuffled, earlier)
        if self._progress:
            chooser, level = self._chooser() if self.choices else None, self._progress.next_level(self.rounds)
            self._progress = self._progress.after_dealing(number, level, len(able), chooser)
        for at, person in enumerate(self._people):
            person.chips, person.place = chips[at], places[at]
            if at in bought:
                person.buy(bought[at])
        self.variant, self.game, self.rounds, self._shoe, self._seated = rules, game, self.rounds + 1, shoe, able
        self._last_for_pot = able if rules.for_pot else self._last_for_pot
        return game

    def to_json(self) -> str:
        """The table as text, at any moment. It tells every card, dealt or to come, so it is for no player's eyes."""
        return documents.as_text(table_document(self))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Table":
        """The table that `to_json` wrote, in this release or an earlier one. Raises `StorageError` if it cannot."""
        return read_table(documents.from_text("table", text), cls)

    def _here(self) -> list[int]:
        return [at for at, person in enumerate(self._people) if person.present]

    def _find(self, player: int | str) -> int:
        here, names = self._here(), self.players
        if not isinstance(player, str | Integral) or player not in (
            names if isinstance(player, str) else range(len(here))
        ):
            raise RulekitError(f"there is no player {player!r:.40}; give a name, or 0 to {len(here) - 1}")
        return here[names.index(player) if isinstance(player, str) else player]

    def _chips(self) -> list[Exact]:
        chips = [person.chips for person in self._people]
        for at, payoff in zip(self._seated, self.game.payoffs if self.game else (), strict=True):
            chips[at] = whole(chips[at] + payoff)
        return chips

    def _is_idle(self) -> bool:
        return self.game is None or self.game.over

    def _is_tournament(self) -> bool:
        return bool(self._progress and self._progress.schedule.tournament)

    def _not_in_a_tournament(self, verb: str) -> None:
        if self._is_tournament() and self.rounds:
            raise IllegalAction(f"nobody may {verb} a tournament that has begun")

    def _able(self, variant: Variant) -> list[int]:
        chips, waiting = self._chips(), [at for at in self._here() if not self._people[at].sitting_out]
        return [at for at in waiting if self._rebuy or variant.can_play(chips[at])]

    def _seats_able(self, variant: Variant) -> bool:
        return len(self._able(variant)) in variant.seats

    def _in_order(self, variant: Variant) -> tuple[int, ...]:
        """Those who play the next round, seat by seat."""
        return seat_order(variant, self._able(variant), self._last_for_pot)

    def _open_games(self) -> dict[int, Variant]:
        """The games that the next round may be, by their numbers in any schedule; the usual one first."""
        if not (progress := self._progress):
            return {0: self.variant}
        level, chips = progress.next_level(self.rounds), self._chips()
        playing = [at for at in self._here() if not self._people[at].sitting_out and (self._rebuy or chips[at] > 0)]
        numbers = progress.open_games(len(playing), lambda at: self._seats_able(progress.variant(at, level)))
        return {at: progress.variant(at, level) for at in numbers}

    def _next_variant(self) -> Variant:
        return self._picked(None)[1]

    def _picked(self, variant: Variant | None) -> tuple[int, Variant]:
        """The number in any schedule and the rules of the game that a caller asks for, or else of the usual one."""
        games = list(self._open_games().items())
        if variant is None:
            return next((game for game in games if self._seats_able(game[1])), games[0])
        checked_variant(variant)
        return self._progress.find(variant, games) if self._progress else (0, variant)

    def _chooser(self) -> int:
        """The deal, and with it the choice, starts at the button and goes round."""
        order, last = self._in_order(self._next_variant()), self._progress.chooser if self._progress else None
        return order[-1] if last is None else next_after(last, sorted(order))

    def _next_shoe(self, variant: Variant) -> tuple[Shoe, bool]:
        if variant.deck != self.variant.deck:
            return Shoe(variant.deck, self._shoe.state().stream.copy()), False
        if not self.game:
            return self._shoe.copy(), False
        return self._shoe.next_round([card for zone in state_of(self.game).zones() for card in zone.cards])

    def _places(self) -> list[int | None]:
        if self._is_tournament() and self.game and self.game.over:
            return places_after(self._people, self._seated, self._chips())
        return [person.place for person in self._people]


def people_of(table: Table) -> list[Person]:
    """Everyone who has sat at a table, in an order that never changes. They must not be changed."""
    return table._people


def seated_at(table: Table) -> tuple[int, ...]:
    """For each seat of the latest round, the player's place in `people_of`."""
    return table._seated


def progress_of(table: Table) -> Progress | None:
    """How far a table has got through its schedule, if it has one."""
    return table._progress


def usual_game(table: Table) -> Variant:
    """The rules of the round in play; or between rounds those of the next, unless somebody chooses another."""
    return table._next_variant() if table._progress and table._is_idle() else table.variant


def deal_out(table: Table) -> None:
    """
    Start a round again without the seat to act, which has done nothing yet. No card may have been dealt.

    The shoe is the same, and the others' actions stand. If too few are left to play, the round is dropped.
    """
    assert table.game
    seat, earlier = table.game.to_act or 0, state_of(table.game).earlier
    document, seated = without_seat(game_document(table.game), seat), table._seated[:seat] + table._seated[seat + 1 :]
    if len(seated) in table.variant.seats and (game := replayed(document, len(document["actions"]))):
        table.game, table._seated, table._shoe = game, seated, _shoe_of(game)
    else:
        table.game, table._seated, table._shoe = None, (), read_shoe(document["shoe"], table.variant.deck)
        table._seen = earlier and earlier.known_to(None)


def ledger_of(table: Table) -> list[Account]:
    """What each of `people_of` has bought and won. A round that is in play is left out."""
    chips = table._chips() if table._is_idle() else [person.chips for person in table._people]
    return [
        Account(one.name, one.buy_ins, one.bought, whole(stack + one.taken - one.bought), one.present)
        for one, stack in zip(table._people, chips, strict=True)
    ]


def table_document(table: Table) -> Document:
    """What `Table.to_json` writes, before it is text."""
    waiting = {"variant": documents.rules_text(table.variant), "shoe": shoe_document(table._shoe)}
    seen = {"seen": earlier_document(table._seen, 0)} if table._seen else {}
    body = {
        "people": [person.document() for person in table._people],
        "rebuy": table._rebuy,
        "rounds": table.rounds,
        "seated": list(table._seated),
        "last_for_pot": list(table._last_for_pot),
        "progress": table._progress and table._progress.document(),
        "round": game_document(table.game) if table.game else None,
        "waiting": None if table.game else waiting | seen,
    }
    return documents.sealed("table", body)


def read_table(document: object, kind: type[Table] = Table) -> Table:
    """The table of a `table_document`. Raises `StorageError`."""
    with documents.opened("table", document) as body:
        table, people = kind.__new__(kind), typed(body["people"], list)
        need(len(people) <= MOST_PEOPLE)
        table._people, table._rebuy = list(map(Person.read, people)), typed(body["rebuy"], bool)
        table._seated, table._last_for_pot = (
            tuple([count(at, len(people)) for at in typed(body[name], list)]) for name in ("seated", "last_for_pot")
        )
        table.rounds, table.game = count(body["rounds"]), None
        table._progress = None if body["progress"] is None else Progress.read(body["progress"], len(people))
        start = body["round"] or body["waiting"]
        table.variant = documents.rules_from(typed(start["variant"], str))
        table._shoe = read_shoe(start["shoe"], table.variant.deck)
        table._seen = None if body["round"] else read_earlier(start.get("seen"), table._shoe)
        need(len(set(table._seated)) == len(table._seated) == len(start["stacks"] if body["round"] else ()))
        if body["round"]:
            _take_up(table, body["round"])
        need(min(table._chips(), default=0) >= 0)
        return table


def _shoe_of(game: Game) -> Shoe:
    shoe = state_of(game).source
    assert isinstance(shoe, Shoe)
    return shoe


def _take_up(table: Table, document: Document) -> None:
    table.game = replayed(document)
    if table.game:
        table._shoe = _shoe_of(table.game)
        return
    # A release that mends a rule may play the same actions differently. The chips are kept even so.
    for at, payoff in zip(table._seated, document["payoffs"] if document["over"] else (), strict=document["over"]):
        table._people[at].chips = whole(table._people[at].chips + documents.number(payoff))
    key = table._shoe.state().stream.place()[0]
    table._seated, table._shoe = (), Shoe(table.variant.deck, Stream(f"{key.hex()}:{table.rounds}"))
