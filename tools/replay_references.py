"""
Replay the reference hands, and exit with 1 unless each gives the result that is stated for it.

Usage: python tools/replay_references.py FOLDER

The folder holds real/ (wsop-2023/, pluribus.phhs, famous/), rules/ and illegal/.
"""

import sys
import tomllib
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path

from rulekit.interop.phh import Replay, replay_files

FAMOUS = {
    "alice-carol-wikipedia": "196 220 200 184",
    "antonius-blom-2009": "1937923.75 0",
    "arieh-yockey-2019": "0 4190000 5910000 12095000",
    "dwan-ivey-2009": "572100 1997500 1109500",
    "phua-xuan-2019": "489000 226000 684000 400000 0 198000",
}
"""The final stacks of the hands that record none."""

SPLIT_CHIPS = 4
"""How many of the Pluribus hands divide a chip."""


def _recorded(replay: Replay, documents: dict[str, dict]) -> dict:
    if replay.file not in documents:
        documents[replay.file] = tomllib.loads(Path(replay.file).read_text("utf-8"), parse_float=Fraction)
    return documents[replay.file] if replay.hand is None else documents[replay.file][replay.hand]


def _ends_as_stated(replay: Replay, hand: dict) -> bool:
    stated = hand.get("finishing_stacks") or map(Fraction, FAMOUS.get(Path(replay.file).stem, "").split())
    return replay.status == "ok" and replay.finished and replay.stacks == tuple(stated)


def _last_action_refused(replay: Replay, hand: dict) -> bool:
    return replay.status == "illegal" and replay.action == len(hand["actions"])


def _faults(path: Path, count: int, check: Callable[[Replay, dict], bool], chip: str | None) -> Iterator[str]:
    if not path.exists():
        yield f"{path} is missing"
        return
    replays, documents = list(replay_files(path, chip=chip)), {}
    wrong = [replay for replay in replays if not check(replay, _recorded(replay, documents))]
    print(f"{path}: {len(replays) - len(wrong):,} of {count:,} as stated")
    yield from (f"not as stated: {replay.to_json()}" for replay in wrong)
    if len(replays) != count:
        yield f"{path} holds {len(replays):,} hands, not {count:,}"
    if chip:
        split = sum(any(stack % 1 for stack in replay.stacks or ()) for replay in replays)
        if split != SPLIT_CHIPS:
            yield f"{split} hands of {path} divide a chip, not {SPLIT_CHIPS}"


def main(folder: Path) -> int:
    """Check every set of hands, and return the exit status."""
    sets = [
        ("real/wsop-2023", 83, _ends_as_stated, None),
        ("real/pluribus.phhs", 2000, _ends_as_stated, "0.5"),
        ("real/famous", len(FAMOUS), _ends_as_stated, None),
        ("rules", 19, _ends_as_stated, None),
        ("illegal", 8, _last_action_refused, None),
    ]
    faults = [fault for name, *expected in sets for fault in _faults(folder / name, *expected)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    if len(sys.argv) != 2:
        print(__doc__.strip(), file=sys.stderr)
        sys.exit(2)
    sys.exit(main(Path(sys.argv[1])))
