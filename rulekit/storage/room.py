"""A table at which each person has a device of their own: who is there, and what they have asked for."""

from dataclasses import dataclass, field, fields
from itertools import count as count_from
from typing import Any, Self

from rulekit.core.actions import Action
from rulekit.engine.documents import (
    Document,
    as_text,
    count,
    from_text,
    need,
    number,
    rules_from,
    rules_text,
    typed,
)
from rulekit.engine.game import Game, forget_seen, game_document, may_show, show_hand
from rulekit.engine.names import same_name
from rulekit.engine.roster import Person
from rulekit.engine.standings import is_worth_re_entering
from rulekit.engine.table import (
    Table,
    deal_out,
    draw_for_button,
    people_of,
    progress_of,
    read_table,
    roster_of,
    table_document,
    usual_game,
    why_not_join,
    why_not_re_enter,
    with_first_game,
)
from rulekit.errors import IllegalAction
from rulekit.rules.numbers import Exact, json_number, whole
from rulekit.rules.schedule import Schedule
from rulekit.rules.variant import Variant
from rulekit.storage import dealing
from rulekit.storage.format_1 import NOT_REPLAYED
from rulekit.storage.records import tidy_player_name

FORMAT = 2
"""The version of the saved room that this release writes."""

MOST_MEMBERS = 200
"""How many times a seat may be taken in one room."""

_MOST_NEWS = 12


class NameInLedger(IllegalAction):
    """A newcomer has given the name of one who has left, whose line of the ledger is not theirs."""

    def __init__(self, name: str) -> None:
        super().__init__(f"the ledger has another player called {name}; choose another name")


@dataclass
class Member:
    """A person or a computer who has had a seat. A name alone proves nothing, so it never opens another's hands."""

    id: int
    """Its place among the room's members."""
    name: str
    """The name at the table."""
    digest: str | None
    """The hash of the secret; None for a computer, and once the secret has been withdrawn."""
    bot: str | None = None
    """The built-in bot that plays the seat; None for a person."""
    away: bool = False
    """Whether the clock ran out, and nothing has been heard since."""
    leaving: bool = False
    """Whether the seat is to be given up as soon as it can be."""
    left: bool = False
    """Whether it has been."""
    rebuying: bool = False
    """Whether another stack is to be bought when the round ends."""
    declined: bool = False
    """Whether they are out of a tournament, and have said that they will not enter again."""
    line: int | None = None
    """Their place among the table's people, and so in the ledger; None for one who went before the first deal."""
    withdrawn: str | None = None
    """The hash of a secret that the host has withdrawn. It opens nothing, but shows who they are if they come back."""


@dataclass
class Room:
    """A `Table` with members who come and go. A method that raises may leave it half changed."""

    table: Table
    """The chips, the cards and any schedule."""
    name: str
    """The name of the variant, where there is no schedule."""
    host: str
    """The hash of the host key."""
    invitation: str
    """The hash of the invitation."""
    stack: Exact | None
    """What a player starts with; None until the first deal, if that is left to the game."""
    rebuys: bool
    """Whether players may buy more."""
    clock: int | None
    """The seconds allowed for a move."""
    pace: str
    """How fast computers move and rounds follow each other."""
    house_rules: list[str] = field(default_factory=list)
    """The keys of the house rules that are added to any game which the host changes to."""
    plain_game: str | None = None
    """The XML of the next round's game without those house rules, so that the host can turn one off again."""
    invitations: int = 1
    """How many invitations have been made."""
    members: list[Member] = field(default_factory=list)
    """Everyone who has taken a seat."""
    seated: list[int] = field(default_factory=list)
    """The member in each seat of the latest round."""
    started: bool = False
    """Whether rounds are being dealt."""
    paused: bool = False
    """Whether the host has stopped everyone."""
    next_game: list[str] | None = None
    """The name and the XML of the game that the host has asked for."""
    chosen: int | None = None
    """The number of the game that the next dealer has chosen."""
    slips: dict[str, dict[str, str | None]] = field(default_factory=dict)
    """By seat and then by step, the bets of a layout that have been handed in."""
    notices: list[str] = field(default_factory=list)
    """What happened before the first event of the latest round, in words."""
    news: list[str] = field(default_factory=list)
    """What has happened since, in words. These become the next round's notices."""
    hands: int = 0
    """The number of the last round that ended."""
    version: int = 1
    """One more at each change."""
    asked: int = 1
    """The version of the last action or deal. A move that names an earlier one is stale."""
    layout_asked: int = 1
    """The version at which a layout's bets were asked for. Several seats answer at once, so it outlasts `asked`."""

    @property
    def present(self) -> list[Member]:
        """The members who have a seat."""
        return [member for member in self.members if not member.left]

    @property
    def playing(self) -> Game | None:
        """The round in play."""
        game = self.table.game
        return game if game and not game.over else None

    @property
    def upcoming(self) -> Variant:
        """The game that the host has asked for, or else the usual one."""
        return rules_from(self.next_game[1]) if self.next_game else usual_game(self.table)

    @property
    def plain_rules(self) -> str:
        """The XML of the game to which the house rules are added. A room from an earlier release has added none."""
        return self.plain_game or rules_text(self.upcoming)

    @property
    def rules(self) -> Variant | Schedule:
        """The schedule, or else the game of the next round."""
        progress = progress_of(self.table)
        return progress.schedule if progress else self.upcoming

    @property
    def closed_to_joining(self) -> str | None:
        """Why nobody can take a seat now; None if somebody can."""
        if reason := why_not_join(self.table):
            return reason
        for rules in (self.rules, self.rules if progress_of(self.table) else self.table.variant):
            if len(self.present) >= rules.seats[-1]:
                return f"the table is full: {rules.title} seats at most {rules.seats[-1]}"
        if len(self.members) >= MOST_MEMBERS:
            return f"seats have been taken {MOST_MEMBERS} times in this room, which is the most; open another"
        return None

    @property
    def can_deal(self) -> bool:
        """Whether enough can play another round. Outside a tournament, a person must be able to play some game."""
        if dealing.is_tournament(self.table):
            return self.table.can_deal
        rules = self.upcoming
        willing = [member for member in self.present if not self.person(member).sitting_out]
        able = sum(rules.can_play(self.chips(member)) for member in willing)
        if self.playing or not (able in rules.seats if self.next_game else self.table.can_deal):
            return False
        most = max((self.chips(member) for member in willing if member.bot is None), default=0)
        return rules.can_play(most) or any(game.can_play(most) for game in dealing.coming_games(self.table))

    @property
    def chooser(self) -> Member | None:
        """Who has still to choose the next game."""
        place = self.table.chooser if self.chosen is None else None
        return None if place is None else next(m for m in self.present if m.name == self.table.players[place])

    @property
    def computer_name(self) -> str:
        """A name for another computer, which nobody in the room has had."""
        taken = [member.name for member in self.members]
        names = (f"Computer {number}" for number in count_from(1))
        return next(name for name in names if not any(same_name(name, other) for other in taken))

    def person(self, member: Member) -> Person:
        """A member's line at the table."""
        assert member.line is not None
        return people_of(self.table)[member.line]

    def chips(self, member: Member) -> Exact:
        """A member's stack."""
        return 0 if member.left else self.table.stacks[self.table.players.index(member.name)]

    def net(self, member: Member) -> Exact:
        """The chips that a member has won, in the rounds that have ended."""
        return 0 if member.line is None else self._chips_won(member.line)

    def seat_of(self, member: int | None) -> int | None:
        """The seat that the member with an id has in the latest round."""
        return self.seated.index(member) if member is not None and member in self.seated else None

    def may_rebuy(self, member: Member, chips: Exact) -> bool:
        """Whether a member who has so many chips may buy another stack, or enter a tournament again."""
        if member.left or member.leaving or member.declined:
            return False
        if dealing.is_tournament(self.table):
            return not why_not_re_enter(self.table, member.name)
        return self.rebuys and (chips * 2 <= self.person(member).buy_in or not self.upcoming.can_play(chips))

    def may_show(self, member: Member) -> bool:
        """Whether a member holds cards that they did not have to show in the round that has just ended."""
        seat = self.seat_of(member.id)
        return bool(self.table.game and seat is not None and not member.left and may_show(self.table.game, seat))

    def join(
        self, name: str, digest: str | None, bot: str | None = None, former: str | None = None, newcomer: bool = False
    ) -> Member:
        """
        Seat a person or a computer. Raises `RulekitError`.

        @param name What to call them. One who has left and gives the same name has the same line of the ledger.
        @param digest The hash of a person's new secret.
        @param bot The built-in bot of a computer.
        @param former The hash of the secret of one who has left, who then has their line and past hands by any name.
        @param newcomer Whether the name of one who has left raises `NameInLedger`, unless `former` shows it is theirs.
        @return The member.
        """
        name = tidy_player_name(name)
        if reason := self.closed_to_joining:
            raise IllegalAction(reason)
        known = self._coming_back(former) if former else None
        line = self._old_line(name, bot, known)
        stack = self.stack
        if line is not None:
            person = people_of(self.table)[line]
            if newcomer and not (known and known.line == line):
                raise NameInLedger(person.name)
            name = person.name if same_name(name, person.name) else name
            person.name = name
            if stack and not (self.rebuys or self._is_locked):
                # Leaving and coming back must not be a way to more chips.
                stack = whole(stack + self._chips_won(line) - person.in_pot)
            if stack is not None and stack <= 0:
                raise IllegalAction(f"{name} left with no chips, and this table has no rebuys")
        self.table.join(name, stack)
        self.tell(f"{name} joins the table")
        member = Member(
            known.id if known else len(self.members), name, digest, bot, line=roster_of(self.table).find(name)
        )
        if known:
            self.members[known.id] = member
        else:
            self.members.append(member)
        return member

    def sit_out(self, member: Member, out: bool) -> None:
        """Leave a member out from the next round, or deal them in again. Raises `IllegalAction`."""
        self.table.sit_out(member.name, out)
        member.away = False

    def mark_away(self, member: Member) -> None:
        """Note that the clock has run out. Where it is allowed, the member sits out until they are back."""
        self.table.sit_out(member.name, not dealing.is_tournament(self.table))
        member.away = True

    def rebuy(self, member: Member) -> None:
        """Ask for another stack. Raises `IllegalAction`."""
        if dealing.is_tournament(self.table):
            if reason := why_not_re_enter(self.table, member.name):
                raise IllegalAction(reason)
            if member.declined:
                raise IllegalAction("you have chosen to stay out")
        elif not self.rebuys:
            raise IllegalAction("this table has no rebuys")
        elif not self.may_rebuy(member, self.chips(member)):
            raise IllegalAction("you may buy in again once you are down to half a starting stack")
        member.rebuying = True

    def decline(self, member: Member) -> None:
        """Give up the right to enter a tournament again. Raises `IllegalAction`."""
        if reason := why_not_re_enter(self.table, member.name):
            raise IllegalAction(reason)
        member.declined = True

    def leave(self, member: Member) -> None:
        """Ask to give up a seat. Raises `IllegalAction`."""
        if self._is_locked:
            raise IllegalAction("nobody may leave a tournament that has begun; the host can give a seat to a computer")
        member.leaving = True

    def remove(self, member: Member, bot: str | None) -> None:
        """Withdraw a member's secret, and give up the seat or hand it to a `bot`. Raises `IllegalAction`."""
        if bot and member.left:
            raise IllegalAction(f"{member.name} has left, so there is no seat to take over")
        member.withdrawn = member.digest or member.withdrawn
        member.digest = None
        member.rebuying = False
        member.leaving = not (bot or member.left)
        if bot and member.bot:
            member.bot = bot
        elif bot:
            self._hand_over(member, bot)

    def change_game(self, name: str, variant: Variant) -> None:
        """Play another game from the next round. Raises `IllegalAction`."""
        if progress_of(self.table):
            raise IllegalAction("this table follows a schedule, which says what is played")
        if len(self.present) > variant.seats[-1]:
            raise IllegalAction(f"{variant.title} seats at most {variant.seats[-1]}, and {len(self.present)} are here")
        if self.table.rounds:
            is_same = (name, variant) == (self.name, self.table.variant)
            self.next_game = None if is_same else [name, rules_text(variant)]
            return
        out = {member.id: self.person(member).sitting_out for member in self.present}
        self.name = name
        self.table = with_first_game(self.table, variant)
        for member in self.present:
            self.table.join(member.name, self.stack)
            self.table.sit_out(member.name, out[member.id])
        self._number_lines()

    def act(self, action: Action) -> None:
        """Play the turn of the seat to act. Raises `IllegalAction`."""
        if not self.playing:
            raise IllegalAction("no round is in play")
        self.playing.act(action)
        self.asked = self.version

    def show(self, member: Member) -> None:
        """Turn up a member's hand that was mucked, or that won uncalled. Raises `IllegalAction`."""
        if not (self.table.game and self.may_show(member)):
            raise IllegalAction("you have no hidden hand to show now")
        show_hand(self.table.game, self.seated.index(member.id))
        self.asked = self.version

    def deal_out(self) -> None:
        """Take the seat to act out of a round in which it has done nothing, and no card has been dealt."""
        assert self.playing
        gone = self.playing.to_act or 0
        deal_out(self.table)
        self.seated = self.seated[:gone] + self.seated[gone + 1 :] if self.table.game else []
        kept = {int(seat): slip for seat, slip in self.slips.items() if int(seat) != gone and self.seated}
        self.slips = {str(seat - (seat > gone)): slip for seat, slip in kept.items()}
        self.asked = self.version

    def deal(self) -> None:
        """Start the next round. Raises `RulekitError`."""
        variant = self.upcoming if self.next_game else None
        if self.chosen is not None:
            variant = dealing.chosen_game(self.table, self.chosen)
        self.notices = self.news + dealing.deal_with_news(self.table, variant)
        ids = {member.line: member.id for member in self.present}
        before = self.seated
        self.seated = [ids[line] for line in roster_of(self.table).seated]
        for member in self.present:
            is_ready = not self.person(member).sitting_out and self.table.variant.can_play(self.chips(member))
            if is_ready and member.id not in self.seated:
                self.notices.append(f"{member.name} waits for the button to pass")
        # A new member may have taken the place of one who saw other cards.
        assert self.table.game
        forget_seen(self.table.game, [seat for seat, member in enumerate(self.seated) if member not in before])
        self.name = self.next_game[0] if self.next_game else self.name
        self.stack = self.stack or self.person(self.present[0]).buy_in
        self.next_game = None
        self.chosen = None
        self.slips = {}
        self.news = []
        self.asked = self.version

    def tell(self, news: str) -> None:
        """Have the next round's log begin with this."""
        if self.table.rounds:
            self.news = [*self.news, news][-_MOST_NEWS:]

    def settle(self) -> tuple[Document, Document] | None:
        """Do what had to wait for a round to end. If one just has, give its summary and its `game_document`."""
        game = self.table.game
        ended = None
        if game and game.over and self.hands < self.table.rounds:
            ended = self._summary(game), game_document(game)
            self.hands = self.table.rounds
        for member in self.present:
            if self.playing and member.id in self.seated:
                continue
            if member.leaving and not self._is_locked:
                self.table.leave(member.name)
                self._see_off(member)
                self.tell(f"{member.name} leaves the table")
            if self._wants_chips(member) and self.may_rebuy(member, self.chips(member)):
                self.table.rebuy(member.name)
                self.tell(f"{member.name} {'enters' if self._is_locked else 'buys in'} again")
            member.rebuying = False
        if self.chosen is not None and self.chosen not in dealing.open_choices(self.table):
            self.chosen = None
        return ended

    def to_json(self) -> str:
        """The saved room. It holds the shoe's key, so it is never for a player's eyes."""
        parts = {"table": table_document(self.table), "members": list(map(vars, self.members))}
        return as_text({"format": FORMAT} | vars(self) | parts | {"stack": self.stack and str(self.stack)})

    @classmethod
    def from_json(cls, text: str) -> Self:
        """The room that `to_json` wrote, with the clock of its levels stopped. Raises `StorageError`."""
        with dealing.read_with_care():
            document = from_text("table", text)
            saved_format = document.pop("format")
            dealing.check_format(saved_format, FORMAT)
            members = [Member(**member) for member in document["members"]]
            stack = None if document["stack"] is None else number(document["stack"])
            room = cls(**document | {"table": read_table(document["table"]), "members": members, "stack": stack})
            if saved_format == 1:
                room._number_lines()
            if document["table"]["round"] and not room.table.game:
                room.seated = []
                room.slips = {}
                room.notices = [NOT_REPLAYED]
                room.news = [NOT_REPLAYED]
                room.settle()
            room._check()
            if progress := progress_of(room.table):
                progress.since = None
            return room

    @property
    def _is_locked(self) -> bool:
        return self.table.rounds > 0 and dealing.is_tournament(self.table)

    def _wants_chips(self, member: Member) -> bool:
        """Whether a person has asked for another stack, or a computer would."""
        if member.left or not member.bot:
            return member.rebuying
        if dealing.is_tournament(self.table):
            return is_worth_re_entering(self.table, self.table.players.index(member.name))
        return not self.upcoming.can_play(self.chips(member))

    def _chips_won(self, line: int) -> Exact:
        return roster_of(self.table).ledger(self.table.game)[line].net

    def _coming_back(self, digest: str) -> Member | None:
        """The member who had the secret with this hash, if they have left and are not back from another browser."""
        for member in self.members:
            if member.left and digest in (member.digest, member.withdrawn):
                return member if member.line is None or not self.person(member).present else None
        return None

    def _old_line(self, name: str, bot: str | None, known: Member | None) -> int | None:
        """The line to which somebody comes back, if any. Raises `IllegalAction` if they cannot have the name."""
        people = people_of(self.table)
        named = [at for at, person in enumerate(people) if same_name(person.name, name)]
        own = [] if known is None or known.line is None else [known.line]
        for line in named:
            if people[line].present:
                raise IllegalAction(f"{people[line].name} is at the table already; choose another name")
        if not named:
            return own[0] if own else None
        was_computer = [member.bot for member in self.members if member.line == named[0]][-1] is not None
        if (own and own[0] not in named) or was_computer != (bot is not None):
            raise IllegalAction(f"the ledger has another player called {people[named[0]].name}; choose another name")
        return (own + named)[0]

    def _hand_over(self, member: Member, bot: str) -> None:
        """Close a person's line, and give their seat to a computer with a line of its own."""
        assert member.line is not None
        if self.table.places[self.table.players.index(member.name)]:
            raise IllegalAction(f"{member.name} has finished the tournament, so there is no seat to take over")
        computer = Member(len(self.members), self.computer_name, None, bot, line=member.line)
        self.members.append(computer)
        new_line = roster_of(self.table).hand_over(member.line, computer.name, self.table.game)
        for stay in self.members:
            if stay.line == computer.line and stay is not computer:
                stay.line = new_line
        if self.playing and member.id in self.seated:
            self.seated[self.seated.index(member.id)] = computer.id
            self.asked = self.version
        self._see_off(member)
        self.tell(f"{computer.name} takes the seat of {member.name}")

    def _see_off(self, member: Member) -> None:
        """Note that a member has left the table. One who goes before the first deal has no line in the ledger."""
        member.left = True
        member.leaving = False
        member.away = False
        if not self.table.rounds:
            people_of(self.table).remove(self.person(member))
            self._number_lines()

    def _number_lines(self) -> None:
        """Find each member's line by name, which will do before the first deal and in a room of format 1."""
        lines = {person.name: at for at, person in enumerate(people_of(self.table))}
        for member in self.members:
            member.line = lines.get(member.name) if self.table.rounds or not member.left else None

    def _summary(self, game: Game) -> Document:
        winnings = dict(zip(self.table.players, self.table.winnings, strict=True))
        players = [
            {"id": member.id, "name": member.name, "bot": member.bot, "net": json_number(net)}
            | {"buy_in": json_number(self.person(member).buy_in), "winnings": json_number(winnings[member.name])}
            for member, net in zip([self.members[at] for at in self.seated], game.payoffs, strict=True)
        ]
        name = dealing.game_name(self.table, self.name)
        return {"variant": name, "title": game.variant.title, "players": players, "notices": self.notices}

    def _check(self) -> None:
        parts: list[Any] = [self, *self.members]
        for part in parts:
            for one in fields(part):
                if one.type in (str, int, bool, str | None, int | None):
                    need(isinstance(getattr(part, one.name), one.type))  # type: ignore[arg-type]
        need([member.id for member in self.members] == list(range(len(self.members))))
        people = people_of(self.table)
        need(all(member.line is None or member.line in range(len(people)) for member in self.members))
        need(sorted(typed(member.line, int) for member in self.present) == roster_of(self.table).here)
        need(all(self.person(member).name == member.name for member in self.present))
        need(len([count(at, len(self.members)) for at in self.seated]) == len(self.table.seating))
        need(self.upcoming and all(typed(slip, dict) for slip in self.slips.values()))
        need(all(isinstance(line, str) for line in self.notices + self.news + self.house_rules))


def empty_table(rules: Variant | Schedule, seed: str | None = None, cards: str | None = None) -> Table:
    """A table that nobody has joined yet. Its first button is drawn, unless the cards are stacked for given seats."""
    table = Table(rules, [], seed=seed and f"{seed}:1", cards=cards)
    if cards is None:
        draw_for_button(table, seed)
    return table
