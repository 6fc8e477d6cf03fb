"""Information states and observations, in the shape of an OpenSpiel observer."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray

from rulekit.core.events import Event
from rulekit.engine.view import View, known_state
from rulekit.errors import RulekitError
from rulekit.interop.encoding.actions import event_kinds, words_to_pick
from rulekit.interop.encoding.observations import Observer
from rulekit.interop.encoding.scales import GREATEST
from rulekit.rules.cards import UNKNOWN
from rulekit.rules.numbers import number_text

RECALLED = 64
"""How many actions and events with cards, the latest, an information state's tensor holds."""


class SpielObserver:
    """Describes what a seat, or an onlooker, knows. It is given only views, so it can leak nothing."""

    tensor: NDArray[np.float32] | None
    """The latest observation, and with perfect recall the events after it; None if it is only public or private."""
    dict: dict[str, NDArray[np.float32]]
    """Its parts, by name."""

    def __init__(self, kind: Any, sample: View) -> None:
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise RulekitError("an observer sees the private information of one player or of none")
        self._recall = kind.perfect_recall
        self._public = kind.public_info
        self._own = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._observer = Observer(sample) if self._own and self._public else None
        self._rows = _Rows(sample) if self._observer and self._recall else None
        self.tensor = None
        self.dict = {}
        if self._observer:
            size = self._observer.size
            self.tensor = np.zeros(size + (RECALLED * self._rows.width if self._rows else 0), np.float32)
            parts = self._observer.layout.items()
            self.dict = {name: self.tensor[part] for name, part in parts if part.stop > part.start}
            if self._rows:
                self.dict["events"] = self.tensor[size:].reshape(RECALLED, -1)

    def set_from(self, state: Any, player: int) -> None:
        """Fill the tensor."""
        if self._observer and self.tensor is not None:
            view = state.node.view(player)
            self.tensor[: self._observer.size] = self._observer.observe(view, ())
            if self._rows:
                self._rows.fill(self.dict["events"], view)

    def string_from(self, state: Any, player: int) -> str:
        """The table as it lies, and with perfect recall also every event."""
        view: View = state.node.view(player if self._own else None)
        if not self._public:
            return self._private_text(view, state.node.view(None))
        cards = " | ".join([" ".join(zone.cards) for zone in known_state(view).zones()])
        if view.over:
            turn = "over"
        elif view.to_act is None:
            turn = "chance"
        else:
            turn = f"{view.to_act}.{view.hand} to act"
        chips = " ".join(map(number_text, view.payoffs))
        passes = known_state(view).passes
        step = f"{view.step}, pass {passes + 1}" if passes else view.step
        now = f"seat {view.seat}; step {step}; {turn}; cards {cards}; chips {chips}"
        return "; ".join([now, *map(_event_text, view.events)]) if self._recall else now

    def _private_text(self, view: View, public: View) -> str:
        """The cards, and with perfect recall the events, that a view has and an onlooker's has not."""
        cards: list[str] = []
        for zone, shown in zip(known_state(view).zones(), known_state(public).zones(), strict=True):
            cards += [card for card, other in zip(zone.cards, shown.cards, strict=True) if card != other]
        parts = [f"seat {view.seat}", f"cards {' '.join(cards)}"]
        if self._recall:
            events = zip(view.events, public.events, strict=True)
            parts += [_event_text(event) for event, shown in events if event != shown]
        return "; ".join(parts)


class _Rows:
    """Events as rows: the chips and the face-down cards, then a column for each seat, action, word and card."""

    def __init__(self, sample: View) -> None:
        variant = sample.variant
        groups = range(len(sample.seats)), event_kinds(variant), words_to_pick(variant), (*variant.deck.pack, UNKNOWN)
        names = dict.fromkeys((group, name) for group, some in enumerate(groups) for name in some)
        self._columns = {name: column for column, name in enumerate(names, 2)}
        self._actions = set(event_kinds(variant))
        self.width = 2 + len(names)

    def fill(self, rows: NDArray[np.float32], view: View) -> None:
        events = [event for event in view.events if event.cards or event.kind in self._actions]
        rows[:] = 0
        for row, event in zip(rows, events[-len(rows) :], strict=False):
            row[:2] = min(abs(float(event.amount or 0)) / view.variant.table.stack, GREATEST), event.down
            groups: list[Iterable[object]] = [[event.seat], [event.kind], event.text.split(), event.cards]
            for group, some in enumerate(groups):
                for name in some:
                    if column := self._columns.get((group, name)):
                        row[column] += 1


def _event_text(event: Event) -> str:
    given = zip(Event._fields[1:], event[1:], Event._field_defaults.values(), strict=True)
    fields = [
        f"{name}={','.join(part) if isinstance(part, tuple) else part}" for name, part, usual in given if part != usual
    ]
    return " ".join([event.kind, *fields])
