"""Poker hand histories in the PHH format: replaying them on the engine, and writing them from a finished game."""

from rulekit.interop.phh.replay import Replay, replay_files, replay_phh
from rulekit.interop.phh.write import write_phh

__all__ = ["Replay", "replay_files", "replay_phh", "write_phh"]
