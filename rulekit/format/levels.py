"""The levels of a schedule: their spellings, their checks and their words."""

import re

from rulekit.rules.numbers import Exact, chips_text, number_text
from rulekit.rules.report import Report, XmlNode
from rulekit.rules.schedule import MOST_LEVELS, MOST_TIMES, Level, Levels
from rulekit.rules.words import counted, listed

# How a tournament's printed sheet writes a value: for each tag and attribute, a pattern and what it stands for.
_SHEET_SPELLINGS = (
    ("level", "blinds", r"[$€£¥₹](?=[0-9])", ""),
    # Beside a slash, a comma before three digits can only part the thousands.
    ("level", "blinds", r"^([0-9,]*/ *[0-9]{1,3}),([0-9]{3})$", r"\1\2"),
    ("level", "blinds", r"^([0-9]{1,3}),([0-9]{3} */)", r"\1\2"),
    ("level", "blinds", r"(?<=[0-9]) *[/–-] *(?=[0-9])", " "),
    ("level", "ante", r"^ *([-–—]|none|no) *$", "0"),
    ("level", "minutes", r"(?<=[0-9]) *min(ute)?s?\.? *$", ""),
    ("levels", "minutes", r"(?<=[0-9]) *min(ute)?s?\.? *$", ""),
    ("prizes", "buy-in", r"^ *[$€£¥₹] *(?=[0-9])|(?<=[0-9]) *[$€£¥₹] *$", ""),
    ("prizes", "shares", r"(?<=[0-9])( *%? */ *(?=[0-9])| *%)", " "),
    ("schedule", "late-entry", r"^ *level *(?=[0-9])", ""),
)


def respell_sheet(node: XmlNode) -> None:
    """Rewrite an element's values that are as a printed sheet has them, such as `25/50`, `$20` and `50%`."""
    node.typed = dict(node.attributes)
    for tag, name, pattern, meaning in _SHEET_SPELLINGS:
        if tag == node.tag and name in node.attributes:
            text = " ".join(node.attributes[name].split())
            node.attributes[name] = re.sub(pattern, meaning, text, flags=re.IGNORECASE)


def check_levels(levels: Levels, report: Report) -> None:
    """Report what is wrong with some levels, whatever the games."""
    if not report.sound("levels", "level"):
        return
    if levels.times and levels.structure:
        report.error(levels, "give `times` or `<level>` elements, not both", "times")
    elif not levels.count:
        report.error(levels, '`<levels>` needs `times="1 2 3"`, or a `<level blinds="25 50"/>` for each level', "times")
    elif (levels.rounds and levels.minutes) or (levels.times and not any(levels.lengths)):
        report.error(levels, "give the length of a level as `rounds` or as `minutes`, and not both")
    elif levels.structure:
        _check_structure(levels, report)
    elif max(levels.times) > MOST_TIMES:
        report.error(levels, f"a level may multiply the stakes by at most {MOST_TIMES:,}", "times")
    elif list(levels.times) != sorted(levels.times):
        message = "a level is lower than the one before; each multiplies the first stakes, not the last"
        report.warn(levels, message, "times")


def _check_structure(levels: Levels, report: Report) -> None:
    structure = levels.structure
    if len(structure) > MOST_LEVELS:
        report.error(structure[MOST_LEVELS], f"a schedule may have at most {MOST_LEVELS} levels")
        return
    endless = [level for level, length in zip(structure, levels.lengths, strict=True) if not length]
    with_lengths: list[Levels | Level] = [levels, *structure]
    timed = [rule for rule in with_lengths if rule.minutes]
    if endless:
        report.error(endless[0], "give this level's length as `rounds` or as `minutes`, here or on `<levels>` for all")
    elif timed and levels.by_rounds:
        report.error(timed[0], "give the length of every level as `rounds`, or of every level as `minutes`", "minutes")
    before = Level()
    for level in structure:
        if not (level.blinds or level.ante):
            report.error(level, 'a level needs `blinds="25 50"`, an `ante="5"`, or both')
        elif len(level.blinds) == 3 and level.blinds[2] <= level.blinds[1]:
            report.error(level, 'a third blind is a straddle, above the big one; give an ante as `ante="…"`', "blinds")
        elif list(level.blinds) != sorted(level.blinds):
            report.error(level, "give the blinds from the smallest to the largest", "blinds")
        elif _height(level) < _height(before):
            report.warn(level, "this level is lower than the one before")
        before = level


def _height(level: Level) -> tuple[Exact, Exact]:
    return max(level.blinds, default=0), level.ante


def forced_bets_text(blinds: tuple[Exact, ...], ante: Exact) -> str:
    """Blinds and an ante as a tournament's sheet gives them: `blinds 25/50, ante 5`."""
    parts = []
    if blinds:
        parts.append(f"{'blinds' if len(blinds) > 1 else 'blind'} {'/'.join(map(chips_text, blinds))}")
    if ante:
        parts.append(f"ante {chips_text(ante)}")
    return ", ".join(parts)


def describe_levels(levels: Levels, tournament: bool) -> list[str]:
    """Some levels in sentences."""
    then = "go on doubling" if tournament else "stay"
    lengths = [_length_text(levels, length) for length in levels.lengths]
    if levels.times:
        times = listed(map(number_text, levels.times), "and")
        return [f"Each level lasts {lengths[0]}. The stakes are multiplied by {times}, and after that they {then}."]
    stakes = [forced_bets_text(level.blinds, level.ante) for level in levels.structure]
    lines = []
    if len(set(lengths)) == 1:
        lines.append(f"Each level lasts {lengths[0]}.")
    else:
        stakes = [f"{stake}, for {length}" for stake, length in zip(stakes, lengths, strict=True)]
    lines += [f"Level {number}: {stake}." for number, stake in enumerate(stakes, 1)]
    return [*lines, f"Any other stakes keep their proportion to those. After the last level they all {then}."]


def _length_text(levels: Levels, length: Exact) -> str:
    return counted(int(length), "round") if levels.by_rounds else f"{number_text(length)} min"
