"""Round after round, while players come and go and the game changes."""

from collections.abc import Iterable, Sequence

from rulekit.core.earlier import Earlier
from rulekit.core.shoe import Shoe
from rulekit.core.stream import Stream
from rulekit.engine import documents
from rulekit.engine.carried_pot import count_pot, pass_on_parts_of_the_broke, return_pot
from rulekit.engine.carry_over import CarryOver
from rulekit.engine.documents import Document
from rulekit.engine.entries import closed_to_newcomers, closed_to_re_entry
from rulekit.engine.game import Game, game_document, replayed, shoe_of, starting_stacks, state_of
from rulekit.engine.names import visible
from rulekit.engine.past import read_shoe
from rulekit.engine.prizes import money_ledger, prizes_by_place
from rulekit.engine.progress import Progress
from rulekit.engine.roster import Account, Person, Roster
from rulekit.engine.rotation import DRAWS, Rotation, next_after
from rulekit.engine.table_saves import SavedTable, read_saved_table
from rulekit.errors import IllegalAction, RulekitError
from rulekit.format.load import checked_variant
from rulekit.rules import limits
from rulekit.rules.numbers import Exact, Number, Range, exact, whole
from rulekit.rules.schedule import Schedule
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted


class Table:
    """Deals one game after another. It carries the stacks, the shoe and any pot, and moves the button and blinds."""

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
        @param players Their names, or how many; by default the fewest that can play. With fewer, it waits for more.
        @param seed Fixes every shuffle, which otherwise comes from the operating system.
        @param stacks Each player's chips, in place of the variant's starting stack.
        @param cards Cards to put on top of the deck. What one round leaves of them is dealt in the next.
        @param rebuy Whether a player who cannot cover a round buys another starting stack. If not, they sit out.
        """
        if isinstance(players, str):
            raise RulekitError(f"players is a list of names, such as [{players!r:.40}]")
        names = tuple(players) if isinstance(players, Iterable) else None
        chips = starting_stacks(variant, players if names is None else len(names), stacks, may_wait=True)
        self._progress: Progress | None = None
        if isinstance(variant, Schedule):
            if rebuy and variant.tournament:
                raise RulekitError("a tournament has no rebuys")
            self._progress = Progress(variant)
            variant = self._progress.variant(self._progress.open_games(len(chips))[0], 1)
        names = names or tuple(f"Player {number + 1}" for number in range(len(chips)))
        self.variant = variant
        self.game = None
        self.rounds = 0
        self._rebuy = bool(rebuy)
        self._roster = Roster([Person(name, stack, stack, stack) for name, stack in zip(names, chips, strict=True)])
        self._rotation = Rotation()
        self._shoe = Shoe(variant.deck, Stream(seed), cards)
        self._seen: Earlier | None = None  # What everyone saw of the discards, while no round remembers it.
        self._pot_is_counted = True

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, clockwise."""
        return tuple([person.name for person in self._roster.people if person.present])

    @players.setter
    def players(self, names: Sequence[str]) -> None:
        """Rename them."""
        self._roster.rename(names)

    @property
    def seating(self) -> tuple[int, ...]:
        """For each seat of the latest round, the player's place in `players`; -1 for one who has left since."""
        here = self._roster.here
        return tuple([here.index(at) if at in here else -1 for at in self._roster.seated])

    @property
    def seat_names(self) -> tuple[str, ...]:
        """Who had each seat of the latest round, even if they have left since. `narrate` and `View.text` take these."""
        return tuple([self._roster.people[at].name for at in self._roster.seated])

    @property
    def stacks(self) -> list[Exact]:
        """Each player's chips now, in the order of `players`."""
        chips = self._chips()
        return [chips[at] for at in self._roster.here]

    @property
    def carried(self) -> Exact:
        """The chips that wait in the pot for the next round. There are none while a round is in play."""
        self._count_pot()
        return self._roster.pot if self._is_idle() else 0

    @property
    def winnings(self) -> list[Exact]:
        """Each player's chips less all that they bought."""
        chips = self._chips()
        return [self._roster.people[at].net(chips[at]) for at in self._roster.here]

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
        return self._roster.here.index(self._chooser()) if self.choices else None

    @property
    def level(self) -> int:
        """The level of the stakes in the latest round, from 1."""
        return max(1, self._progress.level) if self._progress else 1

    @property
    def places(self) -> list[int | None]:
        """Where each player has finished in a tournament, from 1; None for one who is still in, and in other play."""
        places = self._places()
        return [places[at] for at in self._roster.here]

    @property
    def prizes(self) -> list[Exact]:
        """The money that each place of a tournament wins, from first, by the entries so far; none without prizes."""
        prizes = self._progress.schedule.rules.prizes if self._progress else None
        return prizes_by_place(prizes, self._roster) if prizes else []

    def join(self, name: str, stack: Number | None = None) -> None:
        """Seat a player after the others, with the starting stack or theirs. Outside a tournament they post a blind."""
        rules = self._progress.schedule if self._progress else self.variant
        if not isinstance(name, str) or not visible(name) or len(name) > limits.NAME_LENGTH:
            raise RulekitError(f"a name is a text of 1 to {limits.NAME_LENGTH} characters, not {name!r:.40}")
        usual = rules.stack if isinstance(rules, Schedule) else rules.table.stack
        chips = usual if stack is None else exact(stack)
        if chips <= 0:
            raise RulekitError("every stack must be above 0")
        self._count_pot()
        if reason := why_not_join(self):
            raise IllegalAction(reason)
        if self._roster.called(name) in self._roster.here:
            raise IllegalAction(f"{name!r:.40} is at the table already; choose another name")
        if len(self.players) >= rules.seats[-1]:
            raise IllegalAction(f"the table is full: {rules.title} seats at most {rules.seats[-1]}")
        played_for = {person.plays_for for person in self._roster.people} - {None}
        if self._is_tournament() and self._roster.called(name) in played_for:
            raise IllegalAction(f"{name!r:.40} has entered already, and somebody else plays that seat")
        self._roster.seat(name, chips)
        if self._tournament_has_begun():
            self._roster.move_places_down()
            self._rotation = self._rotation.owing_nothing(self._roster.find(name))

    def leave(self, name: str | int) -> Exact:
        """
        Take a player from the table, and give their chips. Raises `IllegalAction` while they are in a round.

        Their part of a carried pot stays in it, unless too few players are then left to play for it.
        """
        at = self._roster.find(name)
        person = self._roster.people[at]
        if self._tournament_has_begun():
            raise IllegalAction("nobody may leave a tournament that has begun")
        if at in self._roster.seated and not self._is_idle():
            raise IllegalAction(f"{person.name} is in this round, and may leave when it is over")
        stack = self._chips()[at]
        taken_before = person.taken
        person.leave(stack)
        if self.carried:
            self._return_pot_if_too_few()
        return whole(person.taken - taken_before)

    def sit_out(self, name: str | int, out: bool = True) -> None:
        """Leave a player out from the next round on, with their seat and their chips; or with False, deal them in."""
        person = self._roster.people[self._roster.find(name)]
        if out and self._is_tournament():
            raise IllegalAction("everyone in a tournament is dealt in")
        person.sitting_out = bool(out)

    def rebuy(self, player: int | str) -> None:
        """
        Add another starting stack for a player, given by name or by place. It plays from the next round.

        In a tournament this enters a player again who is out, and raises `IllegalAction` unless the schedule allows it.
        """
        self._count_pot()
        at = self._roster.find(player)
        person = self._roster.people[at]
        if self._is_tournament():
            if reason := why_not_re_enter(self, player):
                raise IllegalAction(reason)
            self._roster.move_places_down(person.place or 0)
            person.place = None
            person.entries += 1
            self._rotation = self._rotation.owing_nothing(at)
        person.buy(person.buy_in_at(self.variant))

    def deal(self, variant: Variant | None = None) -> Game:
        """
        Start the next round. Raises `IllegalAction`, and changes nothing, if it cannot be played.

        @param variant The game from now on. Under a schedule it is one of `choices`. By default the game stays, or
        changes as the schedule says. A carried pot goes on into it; or back, if it is a game against a dealer.
        @return The round.
        """
        if not self._is_idle():
            raise IllegalAction("the last round is not over")
        number, rules = self._picked(variant)
        able = self._able(rules)
        self._check_seats(rules, len(able))
        lineup = self._rotation.lineup(rules, able)
        people = self._roster.people
        chips = self._chips()
        places = self._places()
        funds = self._chips_for(rules)
        bought = {at: people[at].buy_in_at(rules) for at in lineup.players if not rules.can_play(funds[at])}
        stacks = [funds[at] + bought.get(at, 0) for at in lineup.players]
        pot = self._roster.pot if rules.for_pot else 0
        game = self._carry_over(rules).deal(rules, stacks, lineup.players, lineup.posts, pot)

        # Nothing has changed so far, and nothing below can fail.
        if self._progress:
            chooser = self._chooser() if self.choices else None
            level = self._progress.next_level(self.rounds)
            self._progress = self._progress.after_dealing(number, level, len(able), chooser)
        for at, person in enumerate(people):
            person.chips = chips[at]
            person.place = places[at]
            person.from_pot = 0
            if at in bought:
                person.buy(bought[at])
        if not rules.for_pot:
            self._return_pot()
        self._pot_is_counted = False
        self.variant = rules
        self.game = game
        self.rounds += 1
        self._shoe = shoe_of(game)
        self._roster.seated = lineup.players
        self._rotation = lineup.after
        return game

    def to_json(self) -> str:
        """The table as text, at any moment. It tells every card, dealt or to come, so it is for no player's eyes."""
        return documents.as_text(table_document(self))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Table":
        """The table that `to_json` wrote, in this release or an earlier one. Raises `StorageError` if it cannot."""
        return read_table(documents.from_text("table", text), cls)

    def __repr__(self) -> str:
        players = counted(len(self.players), "player")
        return f"<Table of {self.variant.title}: {players}, {counted(self.rounds, 'round')} dealt>"

    def _count_pot(self) -> None:
        """
        Take in the pot that the latest round has left, if that has ended since this was last called.

        A round does not tell its table when it ends, so whatever reads or changes the chips calls this first.
        """
        if self._pot_is_counted or not (self.game and self.game.over):
            return
        self._pot_is_counted = True
        count_pot(self._roster, self.game)
        if self.game.carried and self._is_tournament():
            pass_on_parts_of_the_broke(self._roster, self.game, self.variant.table.chip)
        if self.game.carried:
            self._return_pot_if_too_few()
        if self._progress:
            self._progress.pot_waits = bool(self._roster.pot)

    def _return_pot_if_too_few(self) -> None:
        """Give the pot back if too few have the chips to play for it. It waits for those who only sit out."""
        chips = self._chips()
        with_chips = [at for at in self._roster.here if self._rebuy or self.variant.can_play(chips[at])]
        if len(with_chips) < self.variant.seats[0]:
            # Otherwise a loser would get the payment back, and play on with it.
            pass_on_parts_of_the_broke(self._roster, self.game, self.variant.table.chip)
            self._return_pot()

    def _return_pot(self) -> None:
        return_pot(self._roster)
        if self._progress:
            self._progress.pot_waits = False

    def _chips(self) -> list[Exact]:
        self._count_pot()
        return self._roster.chips(self.game)

    def _chips_for(self, variant: Variant) -> list[Exact]:
        """Everyone's chips if the next round is of a game. For one against a dealer, any pot goes back first."""
        chips = self._chips()
        return self._roster.holdings(self.game) if self.carried and not variant.for_pot else chips

    def _places(self) -> list[int | None]:
        self._count_pot()
        return self._roster.finishing_places(self.game if self._is_tournament() else None)

    def _is_idle(self) -> bool:
        return self.game is None or self.game.over

    def _is_tournament(self) -> bool:
        return bool(self._progress and self._progress.schedule.tournament)

    def _tournament_has_begun(self) -> bool:
        return self._is_tournament() and self.rounds > 0

    def _able(self, variant: Variant) -> list[int]:
        """Those who wish to play a game, and have or can buy the chips."""
        chips = self._chips_for(variant)
        return [at for at in self._roster.willing if self._rebuy or variant.can_play(chips[at])]

    def _seats_able(self, variant: Variant) -> bool:
        return len(self._able(variant)) in variant.seats

    def _check_seats(self, variant: Variant, able: int) -> None:
        """Raise `IllegalAction` unless a game can be dealt to so many."""
        fewest = variant.seats[0]
        most = variant.seats[-1]
        if able > most:
            raise IllegalAction(f"{variant.title} seats {Range(fewest, most)}, and {able} are playing")
        if able >= fewest:
            return
        if 1 in self._places():
            raise IllegalAction("the tournament is over")
        if len(self._roster.willing) < fewest:
            raise IllegalAction(f"too few players: {variant.title} needs {fewest}, so more must join or sit in")
        raise IllegalAction("too few players have the chips for another round")

    def _open_games(self) -> dict[int, Variant]:
        """The games that the next round may be, by their numbers in any schedule; the usual one first."""
        if not (progress := self._progress):
            return {0: self.variant}
        level = progress.next_level(self.rounds)
        chips = self._chips()
        playing = [at for at in self._roster.willing if self._rebuy or chips[at] > 0]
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
        variant = self._next_variant()
        able = self._able(variant)
        if self._progress and self._progress.chooser is not None:
            return next_after(self._progress.chooser, able)
        return self._rotation.lineup(variant, able).players[-1]

    def _carry_over(self, variant: Variant) -> CarryOver:
        """What the next round takes over. A game with another deck starts a new shoe."""
        if variant.deck != self.variant.deck:
            return CarryOver(Shoe(variant.deck, self._shoe.state().stream.copy()))
        if not self.game:
            return CarryOver(self._shoe.copy(), seen=self._seen)
        return CarryOver.after(self.game, self._roster.seated)


def roster_of(table: Table) -> Roster:
    """Everyone who has sat at a table."""
    table._count_pot()
    return table._roster


def people_of(table: Table) -> list[Person]:
    """Everyone who has sat at a table, as a list in an order that never changes."""
    return roster_of(table).people


def ledger_of(table: Table) -> list[Account]:
    """What each of `people_of` has bought and won if play stops now: without a round in play, with any pot back."""
    if table._progress and (prizes := table._progress.schedule.rules.prizes):
        return money_ledger(prizes, roster_of(table), table.game)
    return roster_of(table).ledger(table.game)


def why_not_join(table: Table) -> str | None:
    """Why a tournament takes no more players, whether or not it has a free seat; None if it does, or is none."""
    if not (table._progress and table._tournament_has_begun()):
        return None
    return closed_to_newcomers(table._progress, table._places())


def why_not_re_enter(table: Table, player: int | str) -> str | None:
    """Why a player, given by name or by place, cannot enter a tournament again with `rebuy` now; None if they can."""
    if not (table._progress and table._is_tournament()):
        return "this is not a tournament"
    return closed_to_re_entry(table._progress, table._roster, table._places(), table._roster.find(player))


def progress_of(table: Table) -> Progress | None:
    """How far a table has got through its schedule, if it has one."""
    table._count_pot()
    return table._progress


def usual_game(table: Table) -> Variant:
    """The rules of the round in play; or between rounds those of the next, unless somebody chooses another."""
    return table._next_variant() if table._progress and table._is_idle() else table.variant


def draw_for_button(table: Table, seed: int | str | None) -> None:
    """Leave it to chance who has a table's first button, which is otherwise the last player. It uses no card."""
    table._rotation = Rotation(draw=Stream(None if seed is None else f"{seed}/button").below(DRAWS))


def with_first_game(table: Table, variant: Variant) -> Table:
    """A table that has not yet dealt, with another game and nobody seated. The draw for the button stands."""
    fresh = Table(variant, [])
    fresh._rotation = table._rotation
    return fresh


def deal_out(table: Table) -> None:
    """
    Start a round again without the seat to act, which has done nothing yet. No card may have been dealt.

    The shoe is the same, and the others' actions stand. If too few are left to play, the round is dropped.
    """
    assert table.game
    seat = table.game.to_act or 0
    earlier = state_of(table.game).earlier
    document = game_document(table.game)
    del document["stacks"][seat]
    if "seen" in document:
        del document["seen"]["private"][seat]
    others = table._roster.seated[:seat] + table._roster.seated[seat + 1 :]
    table.game = replayed(document, len(document["actions"])) if len(others) in table.variant.seats else None
    if table.game:
        table._roster.seated = others
        table._shoe = shoe_of(table.game)
    else:
        table._roster.seated = ()
        table._shoe = read_shoe(document["shoe"], table.variant.deck)
        table._seen = earlier and earlier.known_to(None)


def table_document(table: Table) -> Document:
    """What `Table.to_json` writes, before it is text."""
    saved = SavedTable(
        variant=table.variant,
        game=table.game,
        rounds=table.rounds,
        rebuy=table._rebuy,
        roster=roster_of(table),
        rotation=table._rotation,
        progress=table._progress,
        shoe=table._shoe,
        seen=table._seen,
    )
    return saved.document()


def read_table(document: object, kind: type[Table] = Table) -> Table:
    """The table of a `table_document`. Raises `StorageError`."""
    saved = read_saved_table(document)
    table = kind.__new__(kind)
    table.variant = saved.variant
    table.game = saved.game
    table.rounds = saved.rounds
    table._rebuy = saved.rebuy
    table._roster = saved.roster
    table._rotation = saved.rotation
    table._progress = saved.progress
    table._shoe = saved.shoe
    table._seen = saved.seen
    table._pot_is_counted = table._is_idle()
    return table
