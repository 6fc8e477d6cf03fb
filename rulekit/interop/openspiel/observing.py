"""Information states and observations, in the shape of an OpenSpiel observer."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray

from rulekit.core.events import Event
from rulekit.engine.view import View, known_state
from rulekit.errors import RulekitError
from rulekit.interop.encoding.observations import Observer
from rulekit.rules.numbers import number_text


class SpielObserver:
    """Describes what a seat, or an onlooker, knows. It is given only views, so it can leak nothing."""

    tensor: NDArray[np.float32] | None
    """The latest observation; None for one with perfect recall or an onlooker's, which are text alone."""
    dict: dict[str, NDArray[np.float32]]
    """Its parts, by name."""

    def __init__(self, kind: Any, observer: Callable[[], Observer]) -> None:
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise RulekitError("an observer sees the public information, and with it that of one player or of none")
        self._recall, self._own = kind.perfect_recall, kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._observer = observer() if self._own and not self._recall else None
        self.tensor, self.dict = None, {}
        if self._observer:
            self.tensor = np.zeros(self._observer.size, np.float32)
            parts = self._observer.layout.items()
            self.dict = {name: self.tensor[part] for name, part in parts if part.stop > part.start}

    def set_from(self, state: Any, player: int) -> None:
        """Fill the tensor."""
        if self._observer and self.tensor is not None:
            self.tensor[:] = self._observer.observe(state.node.view(player), ())

    def string_from(self, state: Any, player: int) -> str:
        """The table as it lies, and with perfect recall also every event."""
        view: View = state.node.view(player if self._own else None)
        cards = " | ".join([" ".join(zone.cards) for zone in known_state(view).zones()])
        turn = "over" if view.over else "chance" if view.to_act is None else f"{view.to_act}.{view.hand} to act"
        chips = " ".join(map(number_text, view.payoffs))
        now = f"seat {view.seat}; step {view.step}; {turn}; cards {cards}; chips {chips}"
        return "; ".join([now, *map(_event_text, view.events)]) if self._recall else now


def _event_text(event: Event) -> str:
    given = zip(Event._fields[1:], event[1:], Event._field_defaults.values(), strict=True)
    fields = [
        f"{name}={','.join(part) if isinstance(part, tuple) else part}" for name, part, usual in given if part != usual
    ]
    return " ".join([event.kind, *fields])
