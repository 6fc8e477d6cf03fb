"""Why a hint advises what it does, in a player's words and with sums that can be checked."""

import numpy as np

from rulekit.bots.poker.betting.choice import OwnTurn, Weighed
from rulekit.bots.poker.betting.matchup import Response
from rulekit.bots.poker.betting.spot import Spot
from rulekit.bots.poker.betting.strategy import opening_rank
from rulekit.bots.poker.hand_words import hand_in_words, is_drawing
from rulekit.bots.poker.position import PotPosition
from rulekit.rules.words import counted

# A chance that is within this much of the price makes a close decision.
_CLOSE = 0.03
# A raise that wins this often when it is called is no bluff to a player. Below the second it is a pure one.
_NEARLY_EVEN = 0.4
_HARDLY_EVER = 0.1
# A bet for value that wins less often than this when it is called is a thin one.
_THIN = 0.62
# A hand that has this part of an even chance is worth showing down.
_SHOWDOWN_VALUE = 0.6


class Reasons:
    """The sentences for one decision."""

    def __init__(self, turn: OwnTurn, weighed: Weighed, chance: float) -> None:
        """The `chance` is that of the seat's hand against those who have matched the bet."""
        plan = weighed.plan
        self._turn = turn
        self._weighed = weighed
        self._spot = weighed.decision.spot
        self._plan = plan
        self._chance = chance
        self._worth = max(0.0, float(plan.worth[-1]))
        self._when_called = chance if plan.called is None else min(chance, float(plan.called[-1]))
        if plan.called is not None and len(self._spot.matched) > 1:
            # That chance is against one caller, and so may well be above the chance against all.
            self._when_called = float(plan.called[-1])
        self._position_seen = PotPosition(turn.view, self._spot.seat)
        self._hand = hand_in_words(self._position_seen)
        self._is_strong = plan.is_strong is not None and plan.is_strong[-1] >= 0.5
        self._cards_will_come = weighed.matchup.upset > 0

    def is_hard_bluff(self) -> bool:
        """Whether a raise would be a bluff with cards to come, and either no draw or the last raiser still to act."""
        spot = self._spot
        if self._is_strong or not self._cards_will_come or self._plan.called is None:
            return False
        if self._weighed.decision.brag or self._weighed.bounty or spot.raise_to >= spot.depth:
            return False
        if not spot.price and spot.aggressor in spot.behind and spot.position is False:
            return True
        return self._when_called < _NEARLY_EVEN and not is_drawing(self._position_seen)

    def of(self, response: Response) -> str:
        """The reason for a response."""
        weighed = self._weighed
        spot = self._spot
        if weighed.decision.loss is not None:
            sentences = self._staying(weighed.decision.loss)
        elif weighed.decision.brag:
            sentences = self._brag(response)
        elif weighed.bounty and response is not Response.FOLD and not self._is_strong:
            sentences = self._for_the_bounty(response)
        elif spot.is_short and spot.is_unopened and spot.raise_to >= spot.depth:
            sentences = self._short(response)
        elif spot.is_unopened and self._plan.called is None and spot.raise_to:
            sentences = self._opening(response)
        elif spot.cost:
            sentences = self._facing_a_bet(response)
        else:
            sentences = self._free_to_check(response)
        return " ".join(filter(None, sentences))

    def _opening(self, response: Response) -> list[str]:
        spot = self._spot
        limpers = len(spot.matched) - 1
        entered = f"{counted(limpers, 'player')} only called" if limpers else "Nobody has raised"
        behind = f"{counted(len(spot.behind), 'player')} {'is' if len(spot.behind) == 1 else 'are'} still to act"
        if not spot.behind:
            behind = "you are the last to act"
        showing = " against the cards showing" if self._turn.reading.cards.open.dead else ""
        better = 1 - float(opening_rank(spot, self._weighed.matchup)[-1])
        place = _best(better)
        if better > self._plan.share + _CLOSE / 3:
            place = f"is outside that: about {better:.0%} of hands are better"
        sentences = [
            f"You have {self._hand}. {entered}, and {behind}.",
            self._position(),
            f"From here a sound player raises about the best {self._plan.share:.0%} of hands,",
            f"and{showing} yours {place}.",
        ]
        if response is Response.RAISE:
            return [*sentences, "A raise may win the pot at once, and builds it for when you are ahead."]
        if response is Response.CALL:
            return [*sentences, "It is cheap enough to play, though.", self._price(), self._your_chance()]
        if spot.bet or limpers or spot.has_bring_in:
            raised = " it may be raised, and" if spot.behind else ""
            return [*sentences, f"A call is cheap, but{raised} these cards make too many second-best hands."]
        return [*sentences, "Just calling would invite a raise, and cannot win the blinds."]

    def _short(self, response: Response) -> list[str]:
        spot = self._spot
        shoved = float(self._weighed.matchup.weights @ self._plan.value)
        sentences = [
            f"With stacks of only {spot.depth / spot.price:.0f} big blinds you cannot afford to raise and then fold,"
            " so move all in or fold.",
            f"With {counted(len(spot.rivals), 'opponent')} left, about {shoved:.0%} of hands gain by moving in.",
        ]
        if response is Response.RAISE:
            return [*sentences, f"{self._hand} is one: it may take {spot.pot:g} at once, and wins {self._called()}."]
        return [*sentences, f"{self._hand} is not one: it wins only {self._called()}."]

    def _free_to_check(self, response: Response) -> list[str]:
        spot = self._spot
        if not spot.raise_to or not spot.callers:
            view = self._turn.view
            needs_openers = getattr(view.variant.steps[view.step], "opens_with", None) and not spot.price
            return [f"You have {self._hand}.", "You may not open with it." if needs_openers else "You may not raise."]
        holding = f"You have {self._hand}. Of the hands that you could hold here, it {self._place_in_range()}."
        verb = "raise" if spot.price else "bet"
        if response is Response.RAISE:
            return [holding, *(self._for_value(verb) if self._is_strong else self._bluff(verb))]
        if self._is_strong and spot.aggressor in spot.behind:
            return [holding, "Check to the last raiser, who will often bet again, and then call or raise."]
        if spot.aggressor in spot.behind and spot.position is False and self._cards_will_come:
            return [holding, "Check to the last raiser, who has position and the stronger hands, and see what they do."]
        if self._is_strong:
            return [holding, "Checking a good hand now and then keeps your checks from being easy to attack."]
        return [holding, *self._why_check(verb)]

    def _for_value(self, verb: str) -> list[str]:
        if self._when_called < 0.5:
            return [f"{self._size(verb)}: you win {self._called()}, which is near even, and any fold is a gain."]
        if self._when_called < _THIN and self._cards_will_come:
            aim = "make them pay for the cards to come" if self._spot.price else "deny a free card"
            return [
                f"{self._size(verb)}, partly to {aim}. The value is thin: you win {self._called()}, so take"
                " care if you meet resistance."
            ]
        return [
            f"{self._size(verb)} for value: worse hands will call, and you win {self._called()}.",
            "It also makes them pay for the cards to come." if self._cards_will_come else "",
        ]

    def _why_check(self, verb: str) -> list[str]:
        spot = self._spot
        can_show_down = self._chance * (1 + len(spot.rivals)) > _SHOWDOWN_VALUE
        if self._when_called >= 0.5:
            too_weak = f"A {verb} is too thin: you win only {self._called()}, and may be raised."
        elif self._when_called >= _NEARLY_EVEN:
            too_weak = f"A {verb} for value must win over half the time, and you win {self._called()}."
        elif can_show_down:
            too_weak = f"A {verb} would be called mostly by better hands: you win {self._called()}."
        else:
            too_weak = f"It is too weak to {verb} for value, as it wins {self._called()}."
        if not self._cards_will_come and can_show_down:
            return [too_weak, "You already beat most of the hands that would fold, so try for a cheap showdown."]
        if not can_show_down and len(spot.rivals) > 1:
            return [too_weak, f"A bluff seldom gets past {len(spot.rivals)} opponents."]
        if not can_show_down:
            if self._cards_will_come and not is_drawing(self._position_seen):
                return [too_weak, "With no draw to fall back on, it makes a poor bluff too."]
            return [too_weak, "You cannot bluff with every weak hand, and others suit it better."]
        return [too_weak, "Keep the pot small." if spot.behind else "Checking ends the betting, so you go on for free."]

    def _facing_a_bet(self, response: Response) -> list[str]:
        spot = self._spot
        sentences = [f"You have {self._hand}.", self._what_it_says()]
        if response is not Response.RAISE:
            verdict = self._why_fold() if response is Response.FOLD else self._why_call()
            return [*sentences, self._price(), self._your_chance(), verdict]
        if spot.raise_to >= spot.depth and spot.is_first_round:
            return [
                *sentences,
                f"A smaller raise would commit your stack anyway. Moving in may take {spot.pot:g} at once, and you win"
                f" {self._called()}.",
            ]
        if self._is_strong:
            return [*sentences, self._your_chance(), *self._for_value("raise")]
        return [*sentences, *self._bluff("raise")]

    def _why_call(self) -> str:
        spot = self._spot
        if self._worth < spot.needed and self._plan.share:
            verdict = "That is short." if self._chance < spot.needed else self._what_it_is_worth() or "That is close."
            return (
                f"{verdict} So this is a marginal call, and folding is fair against a player who seldom bluffs. But the"
                f" hand is among the best {self._plan.share:.0%} that you could hold here, and if you always folded"
                " those, a bluff with any cards would pay."
            )
        if self._worth - spot.needed < _CLOSE and (worth := self._what_it_is_worth()):
            return f"{worth} So it is close, and only just a call."
        if self._is_strong:
            return "You could raise, but calling now and then keeps their bluffs in and hides your strength."
        if self._plan.called is None:
            return "That is enough."
        if self._when_called >= 0.5:
            return f"That is enough to call. A raise is too thin: you win only {self._called()}, and may be re-raised."
        return f"That is enough to call. A raise for value must win over half the time, and you win {self._called()}."

    def _why_fold(self) -> str:
        spot = self._spot
        if self._chance < spot.needed:
            return "That is just short." if spot.needed - self._chance < _CLOSE else "That is too little."
        worth = self._what_it_is_worth()
        if not worth:
            return "That is as close as can be."
        return f"{worth} So it is close, and a call would lose little." if spot.needed - self._worth < _CLOSE else worth

    def _what_it_is_worth(self) -> str:
        """Why a hand is worth less than its chance, with the figure to set against the price; nothing if it is not."""
        spot = self._spot
        causes = []
        if waiting := len(spot.rivals) - len(spot.matched):
            causes.append(f"{counted(waiting, 'player')} behind you may have better")
        if spot.exposure:
            position = " out of position" if spot.position is False else ""
            causes.append(f"you will face more bets{position}, and often have to fold or pay off a better hand")
        if not causes or self._chance - self._worth < _CLOSE / 3:
            return ""
        return f"But {', and '.join(causes)}. Allowing for that, it is worth about {self._worth:.0%}."

    def _bluff(self, verb: str) -> list[str]:
        spot = self._spot
        risk = min(spot.raise_to, spot.depth) - spot.bet
        if self._when_called >= _NEARLY_EVEN:
            return [f"{self._size(verb)}: you win {self._called()}, which is near even, and any fold is a gain."]
        sums = f"It risks {risk:g} to win {spot.pot:g}, so with no other way to win it needs folds"
        sums += f" {_ratio(risk, risk + spot.pot)} of the time."
        if not self._cards_will_come or self._when_called < _HARDLY_EVER:
            return [
                f"{self._size(verb)} as a bluff: checking or calling wins little, and your good hands need some bluffs"
                " beside them to be paid.",
                sums,
            ]
        return [
            f"{self._size(verb)} as a semi-bluff.",
            sums,
            f"It needs fewer than that, since with cards to come you also win {self._called()}.",
        ]

    def _for_the_bounty(self, response: Response) -> list[str]:
        how = "raise, and try to take the pot by force" if response is Response.RAISE else "stay in"
        return [
            f"You have {self._hand}, and winning with these cards collects a bounty of {self._weighed.bounty:g}",
            f"beside the pot of {self._spot.pot:g}. So {how}.",
        ]

    def _staying(self, loss: float) -> list[str]:
        spot = self._spot
        if not loss:
            return ["It costs nothing to stay."]
        return [
            f"You have {self._hand}. Staying risks {loss:g} to win {spot.pot:g}, so you need to take the pot",
            f"{_ratio(loss, loss + spot.pot)} of the time.",
            f"Among {len(spot.rivals) + 1} players, about the best {self._plan.share:.0%} of hands should stay.",
            f"If the others keep to that, you take it about {self._worth:.0%} of the time, counting when all fold.",
        ]

    def _brag(self, response: Response) -> list[str]:
        spot = self._spot
        turn = self._weighed.decision.brag
        needed = turn.needed(spot) if turn else spot.needed
        theirs = "cards that nobody has seen" if turn and turn.against_blind else "the hands that their play suggests"
        holding = f"You have {self._hand}, which wins about {self._chance:.0%} against {theirs}."
        if response is Response.RAISE and self._is_strong:
            return [holding, "You are well ahead, so keep the betting going and build the pot."]
        if response is Response.RAISE:
            return [holding, "That is too little for a show. Betting on as a bluff, now and then, may win by a fold."]
        if turn and turn.can_show:
            price = f"A show costs {spot.cost:g} for a pot of {spot.pot:g}, so you need {_odds(spot)}."
        else:
            price = (
                f"It costs {spot.cost:g} now for a pot of {spot.pot:g}. With {len(spot.rivals) + 1} players there is no"
                f" show, so you will have to pay again, and need about {needed:.0%}."
            )
        if response is Response.FOLD:
            return [holding, price, "You have too little."]
        if self._chance < needed:
            return [holding, price, "That is short, but if you folded hands this good, any bluff would pay."]
        return [holding, price, "You have that, but too little to build the pot."]

    def _what_it_says(self) -> str:
        spot = self._spot
        raised = spot.last_raise
        part = self._turn.reading.told.get(raised.seat) if raised else None
        if raised is None or part is None:
            return ""
        part = max(part, 0.01)
        if spot.is_first_round and spot.raises == 1 and not raised.could_check:
            return f"A sound player makes that raise with about the best {part:.0%} of hands."
        kind = "bet" if spot.raises == 1 and not raised.before else "raise"
        return f"Expect that {kind} from about {part:.0%} of the hands they could hold, some of them bluffs."

    def _price(self) -> str:
        spot = self._spot
        costs = "Staying in costs" if self._turn.view.options[0].name == "pay" else "A call costs"
        if spot.later_price:
            return f"{costs} {spot.cost:g}, with {spot.later_price:g} more to pay later, so you need {spot.needed:.0%}."
        return f"{costs} {spot.cost:g} for a pot of {spot.pot:g}, so you need {_odds(spot)}."

    def _your_chance(self) -> str:
        spot = self._spot
        whom = "their range" if len(spot.matched) == 1 else f"the {len(spot.matched)} who are in"
        if len(spot.matched) == 1 and len(spot.rivals) > 1:
            whom = "that player alone" if spot.raises else "one opponent"
        return f"Against {whom} you have about {self._chance:.0%}."

    def _called(self) -> str:
        how_often = "almost never" if self._when_called < 0.02 else f"about {min(self._when_called, 0.99):.0%}"
        return f"{how_often} when {'one player calls' if len(self._spot.callers) > 1 else 'called'}"

    def _size(self, verb: str) -> str:
        """The start of a sentence that advises a bet or a raise, with its size where that is a choice."""
        spot = self._spot
        if spot.raise_to >= spot.depth:
            return "Move all in"
        if spot.is_fixed or spot.price:
            return verb.capitalize()
        return f"Bet {spot.raise_to:g} into {spot.pot:g}"

    def _place_in_range(self) -> str:
        worth = self._plan.worth
        weights = self._weighed.matchup.weights
        return _ranks(float(weights @ (worth > worth[-1]) + weights @ np.isclose(worth, worth[-1]) / 2))

    def _position(self) -> str:
        spot = self._spot
        if spot.position:
            return "You will have position, acting last in the later rounds."
        return "You will be out of position in the later rounds." if spot.position is False and spot.bet else ""


def price_in_words(spot: Spot) -> str:
    """What it costs to go on, and the chance that this takes."""
    return f"Going on costs {spot.cost:g} for a pot of {spot.pot:g}, so you need {_odds(spot)}."


def _ranks(better: float) -> str:
    """Where a hand stands, given the part of all hands that are better."""
    if better < 0.4:
        return _best(better)
    return "is near the middle" if better < 0.6 else _worst(better)


def _best(better: float) -> str:
    return f"is in the best {max(better, 0.01):.0%}"


def _worst(better: float) -> str:
    return f"is in the worst {max(1 - better, 0.01):.0%}"


def _odds(spot: Spot) -> str:
    return _ratio(spot.cost, spot.pot + spot.cost)


def _ratio(part: float, whole: float) -> str:
    return f"{part:g} ÷ {whole:g} = {part / whole:.0%}"
