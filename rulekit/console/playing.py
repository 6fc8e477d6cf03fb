"""People and computers playing round after round at one terminal."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from random import Random
from typing import TYPE_CHECKING, NoReturn

from rulekit.console.art import LOGO
from rulekit.console.computers import Computer
from rulekit.console.curtain import curtain_text, is_private
from rulekit.console.evening import (
    ask_for_game,
    ask_to_go_on,
    closing,
    just_out,
    offer_re_entries,
    standing,
    tell_rules,
)
from rulekit.console.explaining import ASIDES, HOW_TO_BET, help_lines
from rulekit.console.guidance import hint_lines, preface, remarks
from rulekit.console.layout import layout_hint_lines, layout_lines
from rulekit.console.notation import Notation
from rulekit.console.pay_tables import pay_lines
from rulekit.console.prompts import hold_prompt, prompt, set_prompt, usual_amount
from rulekit.console.solving import solving_shown
from rulekit.console.story import story
from rulekit.console.terminal import QUIT, Leaving, Terminal
from rulekit.core.actions import Action
from rulekit.display.bets import pay_tables
from rulekit.display.hands import made_so_far
from rulekit.display.options import opens_betting
from rulekit.display.parts import set_option, usual_way
from rulekit.display.picture import picture
from rulekit.engine.game import Game
from rulekit.engine.standings import pot_given_out, pot_if_play_stops
from rulekit.engine.table import Table, ledger_of, people_of, progress_of
from rulekit.engine.view import View
from rulekit.errors import IllegalAction, RulekitError
from rulekit.format.game_groups import BLACKJACK, group_of
from rulekit.format.schedules import describe_schedule
from rulekit.parsing.layout import Layout, placing
from rulekit.parsing.text import parse_action, tidied
from rulekit.rules.numbers import Exact, chips_text
from rulekit.runs.failures import failure_text
from rulekit.runs.protocol import observer
from rulekit.steps.wager import Staking

if TYPE_CHECKING:
    from rulekit.console.hand_file import HandFile


class ConsoleTable:
    """Runs a table. It offers whatever the engine's options are, and shows only views."""

    def __init__(
        self,
        table: Table,
        bots: Mapping[int, Computer],
        terminal: Terminal,
        notation: Notation,
        rng: Random | None = None,
        hand_file: "HandFile | None" = None,
    ) -> None:
        """`bots` are the computer players by their place at the table, and pick any games by `rng`."""
        self._hand_file = hand_file
        self._table = table
        self._bots = bots
        self._terminal = terminal
        self._notation = notation
        self._rng = rng or Random()
        self._described = set[str]()
        self._last_amount: dict[int, Exact] = {}
        # By player: the bets last chosen from the layout, and those of this round. None is one prompt for each bet.
        self._last_bets: dict[int, dict[int, Exact]] = {}
        self._bets: dict[int, dict[int, Exact] | None] = {}
        self._names: list[str] = []
        # How many of the round's events the screen has told each reader, and whose cards are on it.
        self._told: dict[int | None, int] = {}
        self._showing: int | None = None

    def run(self) -> None:
        """Play until the players leave. Ctrl-C and the end of the input are ways to leave."""
        try:
            self._round()
            while self._goes_on():
                if self._starts_afresh:
                    self._terminal.clear()
                self._round()
            self._finish()
        except KeyboardInterrupt:
            self._terminal.say("")
        except Leaving:
            pass
        finally:
            if self._hand_file:
                self._keep_hand()
                self._terminal.say(*self._hand_file.close())
        self._terminal.say("Thanks for playing.")

    @property
    def _starts_afresh(self) -> bool:
        """Whether each round has a clear screen and the logo, as at blackjack. Other games scroll on."""
        return group_of(self._table.variant) is BLACKJACK

    @property
    def _own_seat(self) -> int | None:
        """The seat of the one person at the terminal; None if it is shared, or if they were not dealt in."""
        people = self._people
        seating = self._table.seating
        return seating.index(people[0]) if len(people) == 1 and people[0] in seating else None

    def _keep_hand(self) -> None:
        table = self._table
        if self._hand_file and table.game:
            names = [table.players[player] for player in table.seating]
            if warning := self._hand_file.add(table.rounds, table.game, names, self._own_seat):
                self._terminal.tell(warning)

    @property
    def _people(self) -> list[int]:
        return [player for player in range(len(self._table.players)) if player not in self._bots]

    def _goes_on(self) -> bool:
        table = self._table
        if not table.can_deal:
            return False
        if not self._people or not all(table.places[player] for player in self._people):
            question = "Play again?" if self._starts_afresh else "Play again? (Enter for yes)"
            return ask_to_go_on(table, self._terminal, question)
        if self._terminal.confirm("Let the computers play to the end?"):
            while table.can_deal:
                if progress := progress_of(table):
                    progress.skip_round()
                game = table.deal(self._rng.choice(table.choices) if table.choices else None)
                while game.to_act is not None:
                    self._computer_turn(game, game.to_act)
                self._let_computers_observe(game)
                self._after_round()
        return False

    def _after_round(self) -> None:
        self._keep_hand()
        if news := pot_given_out(self._table):
            self._terminal.tell(f"{news}.")
        offer_re_entries(self._table, self._bots, self._terminal)
        self._terminal.say(*just_out(self._table))

    def _deal(self) -> Game:
        table = self._table
        terminal = self._terminal
        choice = None
        if not table.rounds or self._starts_afresh:
            terminal.say(LOGO)
        if (progress := progress_of(table)) and not table.rounds:
            terminal.tell("", terminal.styled(progress.schedule.title, "bold"), *describe_schedule(progress.schedule))
        if (chooser := table.chooser) in self._bots:
            choice = self._rng.choice(table.choices)
            terminal.say("", f"{table.players[chooser or 0]} deals, and chooses {choice.title}.")
        elif chooser is not None:
            choice = ask_for_game(table, terminal) or self._leave()
        before = ledger_of(table)
        rules = table.variant
        level = table.level
        game = table.deal(choice)
        title = game.variant.title
        if table.rounds > 1 and not progress and not self._starts_afresh:
            title += f", round {table.rounds}"
        terminal.tell("", terminal.styled(title, "bold"), *standing(table))
        if table.level > level:
            terminal.say(terminal.styled("The stakes have gone up.", "yellow"))
        if game.variant.title not in self._described:
            self._described.add(game.variant.title)
            terminal.tell(*filter(None, [game.variant.description.text]))
        if table.rounds == 1:
            terminal.tell(terminal.styled(ASIDES, "dim"))
        if game.variant is not rules:
            self._notation = self._notation.of(game.variant)
            self._last_amount = {}
            self._last_bets = {}
        for old, new in zip(before, ledger_of(table), strict=True):
            if new.buy_ins > old.buy_ins:
                terminal.say(f"{new.name} is out of chips, and buys in again.")
        return game

    def _computer_turn(self, game: Game, seat: int) -> None:
        player = self._table.seating[seat]
        with self._blaming(player), solving_shown(game.variant):
            game.act(self._bots[player].choose(game.view(seat)))

    def _let_computers_observe(self, game: Game) -> None:
        for seat, player in enumerate(self._table.seating):
            if player in self._bots and (observe := observer(self._bots[player].bot)):
                with self._blaming(player):
                    observe(game.view(seat))

    @contextmanager
    def _blaming(self, player: int) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise RulekitError(f"{self._table.players[player]} cannot play: {failure_text(error)}") from error

    def _round(self) -> None:
        table = self._table
        game = self._deal()
        self._names = [table.players[player] for player in table.seating]
        self._told = {}
        self._showing = None
        self._bets = {}
        # A layout shows what its own bets pay.
        if not all(bet.on for bet in table.variant.rules_of(Staking)):
            self._show_pays(game.view(None))
        while (seat := game.to_act) is not None:
            (self._computer_turn if table.seating[seat] in self._bots else self._turn)(game, seat)
        self._let_computers_observe(game)
        self._hand_over(None)
        self._show(game.view(self._own_seat), None)
        self._after_round()

    def _turn(self, game: Game, seat: int) -> None:
        view = game.view(seat)
        player = self._table.seating[seat]
        layout = Layout(view)
        if layout.bets and (chosen := self._bets.get(player)) is not None:
            # If some other step has since taken the chips, the player is asked again.
            with suppress(IllegalAction):
                game.act(placing(view.options, chosen.get(view.step)))
                return
        self._hand_over(view if len(self._people) > 1 and is_private(view, seat) else None)
        self._show(view, self._showing)
        question = self._question(view, player, layout)
        while True:
            answer = self._terminal.ask(f"{self._names[seat]}, {question}:")
            try:
                if not self._aside(answer.lower(), view):
                    game.act(self._meaning(answer, view, player, layout))
                    break
            except IllegalAction as error:
                self._terminal.tell(f"Sorry, {error}.")
        if layout.bets:
            self._bets.setdefault(player, None)
        if [option.name for option in view.options] == ["wager"]:
            self._last_amount[player] = game.events[len(view.events)].amount or 0

    def _question(self, view: View, player: int, layout: Layout) -> str:
        """Show what a choice needs, and give its prompt."""
        if layout.bets and player not in self._bets:
            if player not in self._last_bets:
                self._terminal.say(*layout_lines(layout, view.variant), "", self._terminal.styled(HOW_TO_BET, "dim"))
            return f"your bets (Enter for {layout.text(layout.usual(self._last_bets.get(player, {})))})"
        self._terminal.tell(*preface(view, self._notation))
        first, *others = view.options
        if first.name == "discard" and first.cards and not others and not view.variant.for_pot:
            return hold_prompt(first)
        if set_option(view):
            return set_prompt(first, usual_way(view.variant), self._notation.card)
        return prompt(view, self._last_amount.get(player), remarks(view, self._names, self._notation))

    def _meaning(self, answer: str, view: View, player: int, layout: Layout) -> Action:
        """The move that an answer means. The console remembers all the bets of a layout, and what Enter repeats."""
        answer = tidied(answer, view)
        if layout.bets and not layout.is_plain(answer) and (answer or player not in self._bets):
            chosen = layout.read(answer) if answer else layout.usual(self._last_bets.get(player, {}))
            self._bets[player] = chosen
            self._last_bets[player] = chosen or self._last_bets.get(player, {})
            return placing(view.options, chosen.get(view.step))
        first, *others = view.options
        if not answer and first.takes == "amount" and not others:
            return Action(first.name, usual_amount(first, self._last_amount.get(player)))
        return parse_action(answer, view)

    def _aside(self, answer: str, view: View) -> bool:
        if answer in QUIT:
            self._leave()
        if answer in ("?", "hint", "??"):
            self._show_hint(view, in_full=answer == "??")
        elif answer == "rules":
            tell_rules(self._table, view.variant, self._terminal)
        elif answer == "pays":
            if not self._show_pays(view):
                self._terminal.say("This game has no pay table.")
        elif answer == "help":
            if (layout := Layout(view)).bets:
                self._terminal.say(*layout_lines(layout, view.variant))
            self._terminal.tell(*help_lines(view))
        else:
            return False
        return True

    def _show_hint(self, view: View, *, in_full: bool) -> None:
        from rulekit.bots.hints import hint

        layout = Layout(view)
        if len(layout.bets) > 1 and self._table.seating[view.to_act or 0] not in self._bets:
            self._terminal.say(*layout_hint_lines(view))
            return
        if layout.bets:
            self._terminal.say(f"On {layout.bets[view.step].label}:")
        self._terminal.tell(*hint_lines(hint(view), in_full=in_full, opens=opens_betting(view)))

    def _hand_over(self, view: View | None) -> None:
        """Clear the screen of one player's secrets, and wait for the next if their `view` is to be shown."""
        seat = view.seat if view else None
        if seat == self._showing:
            return
        if self._showing is not None:
            self._terminal.clear(secrets=True)
        self._showing = None
        if view and seat is not None:
            question = f"{self._names[seat]}, {curtain_text(view, seat)}:"
            while answer := self._terminal.ask(question):
                if answer.lower() in QUIT:
                    self._leave()
        self._showing = seat

    def _leave(self) -> NoReturn:
        self._hand_over(None)
        self._finish()
        raise Leaving

    def _show(self, view: View, reader: int | None) -> None:
        # After a private turn the screen is blank, so the ending is told from the earliest point that anyone missed.
        start = min(self._told.values(), default=0) if view.over else self._told.get(reader, 0)
        if lines := list(story(view, start, self._names, self._notation)):
            self._terminal.tell("", *lines)
        if view.over:
            self._show_pays(view)
        rows = picture(view, self._names, self._notation, self._terminal.width, so_far=made_so_far(view))
        self._terminal.say("", *rows, "")
        if reader is not None:
            self._told.pop(None, None)
        self._told[reader] = len(view.events)

    def _show_pays(self, view: View) -> bool:
        """Show the pay tables, or at the end of a round those that paid, and say whether there are any."""
        tables = [table for table in pay_tables(view) if not view.over or any(row.paid for row in table.rows)]
        if tables:
            self._terminal.say("", *pay_lines(tables, self._names, self._terminal))
        return bool(tables)

    def _finish(self) -> None:
        table = self._table
        if news := pot_if_play_stops(table):
            self._terminal.tell("", f"{news}.")
        self._terminal.say(*closing(table))
        for player in self._people:
            if (score := table.winnings[player] + people_of(table)[player].in_pot) > 0:
                self._offer_record(table.players[player], score)

    def _offer_record(self, player: str, score: Exact) -> None:
        from rulekit.storage.records import save_record

        title = progress.schedule.title if (progress := progress_of(self._table)) else self._table.variant.title
        while name := self._terminal.ask(f"{player} won {chips_text(score)}. Name for the records (Enter to skip):"):
            if name.lower() in ("n", "no", "q"):
                return
            try:
                save_record(player if name.lower() in ("y", "yes") else name, score, title)
            except RulekitError as error:
                self._terminal.say(f"Not saved: {error}")
            else:
                self._terminal.say("Saved. See it with: rulekit records")
                return
