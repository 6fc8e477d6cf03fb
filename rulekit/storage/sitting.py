"""Play at one screen, in a form that can be saved as JSON and taken up again."""

import json
import secrets
from typing import NamedTuple, Self

from rulekit.core.actions import Action
from rulekit.engine.documents import as_text, from_text, rules_from, typed
from rulekit.engine.game import Game, may_show, show_hand
from rulekit.engine.names import same_name
from rulekit.engine.standings import is_worth_re_entering, may_re_enter
from rulekit.engine.table import (
    Table,
    draw_for_button,
    people_of,
    progress_of,
    read_table,
    table_document,
    why_not_join,
)
from rulekit.errors import IllegalAction
from rulekit.rules.numbers import Exact
from rulekit.rules.schedule import Schedule
from rulekit.rules.variant import Variant
from rulekit.storage import format_1
from rulekit.storage.dealing import (
    check_format,
    chosen_game,
    deal_with_news,
    game_name,
    is_finished,
    is_tournament,
    read_with_care,
)

FORMAT = 2
"""The version of the saved table that this release writes."""


class Player(NamedTuple):
    """A person or a computer at the table."""

    name: str
    """What the player is called."""
    bot: str | None
    """The name of a built-in bot, or None for a person."""
    buy_in: Exact
    """The starting stack, which is also what a player who is broke buys again."""


class Sitting:
    """A `Table` whose players stay, some of them computers."""

    table: Table
    """The chips, the cards and any schedule."""
    players: list[Player]
    """The players, clockwise."""
    notices: list[str]
    """What happened before the first event of the latest round, in words."""
    news: list[str]
    """Who has entered a tournament since, in words. These become the next round's notices."""
    recorded: list[int]
    """The players who have saved a record in it."""
    declined: bool
    """Whether those who lost a tournament's last round have chosen not to enter again."""

    def __init__(
        self, name: str, rules: str | Schedule, players: list[Player], seed: str, cards: str | None = None
    ) -> None:
        """Deal the first round of a variant's XML or of a schedule, unless a person is to choose its game."""
        self.table = Table(
            rules_from(rules) if isinstance(rules, str) else rules,
            [player.name for player in players],
            seed=f"{seed}:1",
            stacks=[player.buy_in for player in players],
            cards=cards,
            rebuy=isinstance(rules, str) or not rules.tournament,
        )
        # Stacked cards are meant for given seats.
        if cards is None:
            draw_for_button(self.table, seed)
        self._name = name
        self.players = list(players)
        self.notices = []
        self.news = []
        self.recorded = []
        self.declined = False
        if not self.person_chooses:
            self.deal()

    @property
    def name(self) -> str:
        """The name of the latest round's variant."""
        return game_name(self.table, self._name)

    @property
    def title(self) -> str:
        """The title of the schedule, or else of the game."""
        progress = progress_of(self.table)
        return progress.schedule.title if progress else self.variant.title

    @property
    def variant(self) -> Variant:
        """The rules of the latest round."""
        return self.table.variant

    @property
    def round(self) -> int:
        """The number of the latest round, from 1."""
        return self.table.rounds

    @property
    def game(self) -> Game:
        """That round. Raises `IllegalAction` before the first."""
        if self.table.game is None:
            raise IllegalAction("no round has been dealt")
        return self.table.game

    @property
    def seating(self) -> list[int]:
        """For each seat of the round, the player's place in `players`."""
        return list(self.table.seating)

    @property
    def people(self) -> list[int]:
        """The seats of the round that people have."""
        return [seat for seat, place in enumerate(self.seating) if self.players[place].bot is None]

    @property
    def stacks(self) -> list[Exact]:
        """Each player's chips, without those that are bet."""
        return self.table.stacks

    @property
    def winnings(self) -> list[Exact]:
        """Each player's chips less all that they bought."""
        return self.table.winnings

    @property
    def person_chooses(self) -> bool:
        """Whether the next round's game is for a person to choose now."""
        chooser = self.table.chooser
        return chooser is not None and self.players[chooser].bot is None

    @property
    def people_are_out(self) -> bool:
        """Whether every person has their place in a tournament, so that only computers can be left."""
        return all(player.bot or place for player, place in zip(self.players, self.table.places, strict=True))

    @property
    def closed_to_joining(self) -> str | None:
        """Why nobody can be added now; None if somebody can."""
        progress = progress_of(self.table)
        if not (progress and progress.schedule.tournament):
            return "only a tournament takes late entries"
        most = progress.schedule.seats[-1]
        if len(self.players) >= most:
            return f"the table is full: {self.title} seats at most {most}"
        return why_not_join(self.table)

    @property
    def re_entering(self) -> list[int]:
        """The places in `players` of those who may enter a tournament again now."""
        return [] if self.declined else may_re_enter(self.table)

    def join(self, name: str, bot: str | None) -> None:
        """Enter a latecomer in a tournament, with the stack that the others all began with. Raises `RulekitError`."""
        if reason := self.closed_to_joining:
            raise IllegalAction(reason)
        for player in self.players:
            if same_name(player.name, name):
                raise IllegalAction(f"{player.name} is at the table already; choose another name")
        stacks = {player.buy_in for player in self.players}
        # If the stacks differed, the schedule's own is the fair one.
        self.table.join(name, stacks.pop() if len(stacks) == 1 else None)
        self.players.append(Player(name, bot, people_of(self.table)[-1].buy_in))
        self.news.append(f"{name} joins the table")

    def re_enter(self, place: int) -> None:
        """Enter a player who is out of a tournament again. Raises `RulekitError`."""
        if not is_tournament(self.table):
            raise IllegalAction("only a tournament is entered again")
        if self.declined:
            raise IllegalAction("the tournament is over")
        self.table.rebuy(place)
        self.news.append(f"{self.players[place].name} enters again")

    def decline(self) -> None:
        """End a tournament that only a re-entry could keep going. Raises `IllegalAction`."""
        if not is_finished(self.table):
            raise IllegalAction("only a tournament with one player left can be ended")
        self.declined = True

    def may_show(self, place: int) -> bool:
        """Whether a player is a person with cards that they did not have to show in the round that has just ended."""
        seating = self.seating
        return place in seating and not self.players[place].bot and may_show(self.game, seating.index(place))

    def show(self, place: int) -> None:
        """Turn up a person's hand that was mucked, or that won uncalled. Raises `IllegalAction`."""
        if not self.may_show(place):
            raise IllegalAction("that player has no hidden hand to show now")
        show_hand(self.game, self.seating.index(place))

    def run_clock(self, running: bool) -> None:
        """Start or stop the clock of any levels. It never runs before the first deal."""
        if progress := progress_of(self.table):
            progress.run_clock(running and self.round > 0)

    def act(self, action: Action) -> None:
        """Play the turn of the seat to act. Raises `IllegalAction`, and changes nothing, unless it is allowed."""
        self.game.act(action)
        self._re_enter_computers()

    def deal(self, game: int | None = None) -> None:
        """Start the next round, of the `game` of that number if a person chooses one. Raises `IllegalAction`."""
        table = self.table
        variant = None
        if table.choices and not self.person_chooses:
            if game is not None:
                raise IllegalAction("a computer chooses the next game")
            variant = secrets.choice(table.choices)
        elif game is not None:
            variant = chosen_game(table, game)
        before = [person.buy_ins for person in people_of(table)]
        news = self.news + deal_with_news(table, variant)
        pairs = zip(people_of(table), before, strict=True)
        self.notices = news + [f"{person.name} buys in again" for person, count in pairs if person.buy_ins > count]
        self.news = []
        self.recorded = []
        self._re_enter_computers()

    def _re_enter_computers(self) -> None:
        """Once a round of a tournament is over, let each computer that went out in it enter again, if it would."""
        for place in self.seating if self.game.over else ():
            if self.players[place].bot and is_worth_re_entering(self.table, place):
                self.re_enter(place)

    def to_json(self) -> str:
        """The saved table. It holds the shoe's key, so it is never for a player's eyes."""
        own = {"name": self._name, "bots": [player.bot for player in self.players]}
        latest = {"notices": self.notices, "news": self.news, "recorded": self.recorded, "declined": self.declined}
        return as_text({"format": FORMAT, **own, "table": table_document(self.table), **latest})

    @classmethod
    def from_json(cls, text: str) -> Self:
        """The sitting that `to_json` wrote, in this release or an earlier one. Raises `StorageError` if it cannot."""
        with read_with_care():
            document = from_text("table", text)
            check_format(document["format"], FORMAT)
            if document["format"] < FORMAT:
                document = format_1.upgraded(document)
            sitting = cls.__new__(cls)
            sitting._name = typed(document["name"], str)
            sitting.table = read_table(document["table"])
            pairs = zip(people_of(sitting.table), document["bots"], strict=True)
            sitting.players = [Player(person.name, bot and typed(bot, str), person.buy_in) for person, bot in pairs]
            sitting.notices = typed(document["notices"], list)
            sitting.news = [typed(line, str) for line in typed(document.get("news", []), list)]
            sitting.recorded = typed(document["recorded"], list)
            sitting.declined = typed(document.get("declined", False), bool)
            if document["table"]["round"] and not sitting.table.game:
                sitting.notices = [format_1.NOT_REPLAYED]
                sitting.recorded = []
                if sitting.table.can_deal:
                    sitting.table.deal()
            return sitting


def glance(text: str) -> tuple[list[str], int] | None:
    """The players' names and the number of the round in a saved table; None if they cannot be read."""
    try:
        document = json.loads(text)
        if table := document.get("table"):
            return [str(person["name"]) for person in table["people"]], int(table["rounds"])
        return [str(player["name"]) for player in document["players"]], int(document["round"])
    except (ValueError, LookupError, TypeError, AttributeError):
        return None
