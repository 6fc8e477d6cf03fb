"""A table at which each person has a device of their own: who is there, and what they have asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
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
    sealed,
    typed,
)
from rulekit.engine.game import Game, forget_seen, game_document
from rulekit.engine.roster import Person
from rulekit.engine.table import (
    Table,
    deal_out,
    ledger_of,
    people_of,
    progress_of,
    read_table,
    table_document,
    usual_game,
)
from rulekit.errors import IllegalAction
from rulekit.rules.numbers import Exact, json_number, whole
from rulekit.rules.schedule import Schedule
from rulekit.rules.variant import Variant
from rulekit.storage import dealing
from rulekit.storage.format_1 import NOT_REPLAYED
from rulekit.storage.records import tidy_player_name

FORMAT = 1
"""The version of the saved room that this release writes."""

MOST_MEMBERS = 200
"""How many times a seat may be taken in one room."""

_MOST_NEWS = 12


@dataclass
class Member:
    """One stay in a seat. Somebody who comes back is a new member, so a secret never passes to another."""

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
    """The same for the next round."""
    hands: int = 0
    """The number of the last round that ended."""
    version: int = 1
    """One more at each change."""
    asked: int = 1
    """The version of the last action or deal. A move that names an earlier one is stale."""
    layout_asked: int = 1
    """The same for the bets of a layout, which several seats decide on at once."""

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
    def rules(self) -> Variant | Schedule:
        """The schedule, or else the game of the next round."""
        progress = progress_of(self.table)
        return progress.schedule if progress else self.upcoming

    @property
    def closed_to_joining(self) -> str | None:
        """Why nobody can take a seat now; None if somebody can."""
        if self._is_locked:
            return "nobody may join a tournament that has begun"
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
        rules, willing = self.upcoming, [member for member in self.present if not self.person(member).sitting_out]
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

    def person(self, member: Member) -> Person:
        """A member's line at the table."""
        return next(person for person in people_of(self.table) if person.name == member.name)

    def chips(self, member: Member) -> Exact:
        """A member's stack."""
        return 0 if member.left else self.table.stacks[self.table.players.index(member.name)]

    def net(self, member: Member) -> Exact:
        """What has been won under a member's name, in the rounds that have ended."""
        return next(account.net for account in ledger_of(self.table) if account.name == member.name)

    def seat_of(self, member: int | None) -> int | None:
        """The seat that the member with an id has in the latest round."""
        return self.seated.index(member) if member is not None and member in self.seated else None

    def may_rebuy(self, member: Member, chips: Exact) -> bool:
        """Whether a member who has so many chips may buy another stack."""
        allowed = self.rebuys and not (member.left or member.leaving)
        return allowed and (chips * 2 <= self.person(member).buy_in or not self.upcoming.can_play(chips))

    def join(self, name: str, digest: str | None, bot: str | None = None) -> Member:
        """Seat a person or a computer, who plays from the next round. Raises `RulekitError`."""
        name = tidy_player_name(name)
        if reason := self.closed_to_joining:
            raise IllegalAction(reason)
        stack = self.stack
        for account in ledger_of(self.table):
            if account.name.casefold() != name.casefold():
                continue
            if account.present:
                raise IllegalAction(f"{name} is at the table already; choose another name")
            # Without rebuys, leaving and coming back must not be a way to more chips.
            name, stack = account.name, stack if self.rebuys or not stack else whole(stack + account.net)
            if stack is not None and stack <= 0:
                raise IllegalAction(f"{name} left with no chips, and this table has no rebuys")
        self.table.join(name, stack)
        self.members.append(Member(len(self.members), name, digest, bot))
        self.tell(f"{name} joins the table")
        return self.members[-1]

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
        if not self.rebuys:
            raise IllegalAction("this table has no rebuys")
        if not self.may_rebuy(member, self.chips(member)):
            raise IllegalAction("you may buy in again once you are down to half a starting stack")
        member.rebuying = True

    def leave(self, member: Member) -> None:
        """Ask to give up a seat. Raises `IllegalAction`."""
        if self._is_locked:
            raise IllegalAction("nobody may leave a tournament that has begun; the host can give a seat to a computer")
        member.leaving = True

    def remove(self, member: Member, bot: str | None) -> None:
        """Withdraw a member's secret, and give up the seat or hand it to a `bot`. Raises `IllegalAction`."""
        if bot and member.left:
            raise IllegalAction(f"{member.name} has left, so there is no seat to take over")
        member.digest, member.leaving, member.rebuying = None, not (bot or member.left), False
        if bot:
            member.bot = bot
            self.sit_out(member, False)
            self.tell(f"A computer plays for {member.name}")

    def change_game(self, name: str, variant: Variant) -> None:
        """Play another game from the next round. Raises `IllegalAction`."""
        if progress_of(self.table):
            raise IllegalAction("this table follows a schedule, which says what is played")
        if len(self.present) > variant.seats[-1]:
            raise IllegalAction(f"{variant.title} seats at most {variant.seats[-1]}, and {len(self.present)} are here")
        if self.table.rounds:
            self.next_game = [name, rules_text(variant)]
            return
        out = {member.id: self.person(member).sitting_out for member in self.present}
        self.name, self.table = name, empty_table(variant)
        for member in self.present:
            self.table.join(member.name, self.stack)
            self.table.sit_out(member.name, out[member.id])

    def act(self, action: Action) -> None:
        """Play the turn of the seat to act. Raises `IllegalAction`."""
        if not self.playing:
            raise IllegalAction("no round is in play")
        self.playing.act(action)
        self.asked = self.version

    def deal_out(self) -> None:
        """Take the seat to act out of a round in which it has done nothing, and no card has been dealt."""
        assert self.playing
        gone = self.playing.to_act or 0
        deal_out(self.table)
        self.seated = self.seated[:gone] + self.seated[gone + 1 :] if self.table.game else []
        kept = {int(seat): slip for seat, slip in self.slips.items() if int(seat) != gone and self.seated}
        self.slips, self.asked = {str(seat - (seat > gone)): slip for seat, slip in kept.items()}, self.version

    def deal(self) -> None:
        """Start the next round. Raises `RulekitError`."""
        variant = self.upcoming if self.next_game else None
        if self.chosen is not None:
            variant = dealing.chosen_game(self.table, self.chosen)
        self.notices = self.news + dealing.deal_with_news(self.table, variant)
        ids, names = {member.name: member.id for member in self.present}, self.table.players
        before, self.seated = self.seated, [ids[names[place]] for place in self.table.seating]
        # The table knows players by name, and a new member may have taken the name of one who saw other cards.
        assert self.table.game
        forget_seen(self.table.game, [seat for seat, member in enumerate(self.seated) if member not in before])
        self.name = self.next_game[0] if self.next_game else self.name
        self.stack = self.stack or self.person(self.present[0]).buy_in
        self.next_game, self.chosen, self.slips, self.news, self.asked = None, None, {}, [], self.version

    def tell(self, news: str) -> None:
        """Have the next round's log begin with this."""
        if self.table.rounds:
            self.news = [*self.news, news][-_MOST_NEWS:]

    def settle(self) -> tuple[Document, Document] | None:
        """Do what had to wait for a round to end. If one just has, give its summary and its `game_document`."""
        game, ended = self.table.game, None
        if game and game.over and self.hands < self.table.rounds:
            self.hands, ended = self.table.rounds, (self._summary(game), game_document(game))
        for member in self.present:
            if self.playing and member.id in self.seated:
                continue
            if member.leaving and not self._is_locked:
                self.table.leave(member.name)
                # One who goes before the first deal has no line in the ledger.
                self.table = self.table if self.table.rounds else _without(self.table, [member.name])
                member.left, member.leaving, member.away = True, False, False
                self.tell(f"{member.name} leaves the table")
            chips = self.chips(member)
            if (member.rebuying or (member.bot and not self.upcoming.can_play(chips))) and self.may_rebuy(
                member, chips
            ):
                self.table.rebuy(member.name)
                self.tell(f"{member.name} buys in again")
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
            dealing.check_format(document.pop("format"), FORMAT)
            members = [Member(**member) for member in document["members"]]
            stack = None if document["stack"] is None else number(document["stack"])
            room = cls(**document | {"table": read_table(document["table"]), "members": members, "stack": stack})
            if document["table"]["round"] and not room.table.game:
                room.seated, room.slips, room.notices, room.news = [], {}, [NOT_REPLAYED], [NOT_REPLAYED]
                room.settle()
            room._check()
            if progress := progress_of(room.table):
                progress.since = None
            return room

    @property
    def _is_locked(self) -> bool:
        return self.table.rounds > 0 and dealing.is_tournament(self.table)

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
        need(sorted(member.name for member in self.present) == sorted(self.table.players))
        need(len([count(at, len(self.members)) for at in self.seated]) == len(self.table.seating))
        need(self.upcoming and all(typed(slip, dict) for slip in self.slips.values()))
        need(all(isinstance(line, str) for line in self.notices + self.news))


def empty_table(rules: Variant | Schedule, seed: str | None = None, cards: str | None = None) -> Table:
    """A table that nobody has joined yet."""
    table = Table(rules, seed=seed and f"{seed}:1", cards=cards)
    return _without(table, table.players)


def _without(table: Table, names: Sequence[str]) -> Table:
    """A table that has not yet dealt, as if these players had never come."""
    body = {key: value for key, value in table_document(table).items() if key not in ("format", "kind", "checksum")}
    return read_table(sealed("table", body | {"people": [one for one in body["people"] if one["name"] not in names]}))
