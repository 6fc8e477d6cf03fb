"""What `check` says of the rules of a card room."""

import pytest

import rulekit
from rulekit.format.load import review

DEAL = '<deal to="players" down="5"/>'
BLINDS = '<blinds amounts="1 2"/>'
SHOWDOWN = "<showdown/>"
TWO_SHARES = '<showdown><share qualifier="{}"/><share ranking="ace-to-five"/></showdown>'


def file(steps, head=""):
    return f'<variant title="Test">{head}<play>{steps}</play></variant>'


ERRORS = [
    (file('<wager/><deal to="players" blind="2"/><settle/>'), "`blind` is for games for a pot"),
    (file(f'{DEAL}<deal to="board" outward="1"/>{SHOWDOWN}'), "`outward` is for the players' cards"),
    (file(f'<deal to="players" outward="5"/><draw/>{SHOWDOWN}'), "cannot give up cards that they may not see"),
    (
        file(f'<deal to="players" up="5"/>{SHOWDOWN}', '<on-up cards="3"><deal to="players" blind="1"/></on-up>'),
        "remove `blind`",
    ),
    (file(f'<deal to="players" blind="20"/><bet/>{SHOWDOWN}'), "the deck has 52 cards"),
    (file(f'{DEAL}<brag stake="0"/>{SHOWDOWN}'), "`stake` must be above 0"),
    (file(f'{DEAL}<brag stake="4" max-stake="2"/>{SHOWDOWN}'), "is below `stake`"),
    (file(f'{DEAL}<brag max-pot="0"/>{SHOWDOWN}'), "`max-pot` must be above 0"),
    (file(f'{DEAL}<brag boot="2"/>{SHOWDOWN}'), "`stake`"),
    (file(f'{BLINDS}{DEAL}<bet opens-with="pair J"/>{SHOWDOWN}'), "blinds or a bring-in open this round"),
    (file(f'{BLINDS}{DEAL}<bet unopened="carry"/>{SHOWDOWN}'), "remove `unopened`"),
    (file(f'<bet opens-with="pair J"/>{DEAL}{SHOWDOWN}'), "no cards of their own to open with"),
    (file(f'<deal to="players" outward="2"/><bet opens-with="pair J"/>{SHOWDOWN}'), "see no cards"),
    (file(f'{DEAL}<bet opens-with="pair X"/>{SHOWDOWN}'), "unknown rank `X`"),
    (file(f'{DEAL}<bet opens-with="pair J"/><showdown><share ranking="hihg"/></showdown>'), "unknown ranking"),
    (file(f'<blinds amounts="1 2" straddle="2"/>{DEAL}<bet/>{SHOWDOWN}'), "above the largest blind"),
    (file(f'{DEAL}<blinds amounts="1 2" straddle="4"/><bet/>{SHOWDOWN}'), "before the cards"),
    (file(f'{DEAL}<showdown max-loss="5"/>'), "caps what losers pay"),
    (file(f'{DEAL}<showdown losers-pay="pot" max-loss="0"/>'), "`max-loss` must be above 0"),
    (file(f'{DEAL}<bet/><showdown runs="3"/>'), "once or twice"),
    (file(f'{DEAL}<bet/><showdown runs="2"/>'), "no betting is followed by board cards alone"),
    (
        file(f'{DEAL}<bet/><deal to="board" up="1"/><showdown runs="2"/>', '<wild board="board"/>'),
        "change what is wild",
    ),
    (file(f'{DEAL}<showdown><bounty holding="7 X" amount="5"/></showdown>'), "`X`"),
    (file(DEAL + TWO_SHARES.format("9")), 'as in `qualifier="pair 9"`'),
    (file(f"{DEAL}<declare/>" + TWO_SHARES.format("X")), "not a low ranking"),
    (file(f"{DEAL}<declare/>" + TWO_SHARES.format("four-flush")), "the ranking has no `four-flush`"),
]
WARNINGS = [
    (file(f"{DEAL}<stay/>{SHOWDOWN}"), "it costs nothing to stay"),
    (file(f'<stay/>{DEAL}<showdown losers-pay="pot"/>'), "no cards to choose by"),
    (file(f'<deal to="players" blind="5"/>{SHOWDOWN}'), "no betting follows"),
    (file(f'<blinds amounts="1 2" straddle="4"/>{DEAL}<bet/>{SHOWDOWN}', '<table seats="2"/>'), "to straddle"),
    (file(f'{DEAL}<showdown><bounty holding="2 3 4 5 6 7" amount="5"/></showdown>'), "never paid"),
    (file(f'{DEAL}<brag max-stake="10"/>{SHOWDOWN}'), "it stops at 8"),
]


@pytest.mark.parametrize(("text", "cause"), ERRORS, ids=[cause for _, cause in ERRORS])
def test_a_rule_that_cannot_be_played_is_refused_with_its_cause(text, cause):
    with pytest.raises(rulekit.VariantError) as refusal:
        rulekit.loads(text)
    assert [problem.message for problem in refusal.value.problems if cause in problem.message], refusal.value


@pytest.mark.parametrize(("text", "cause"), WARNINGS, ids=[cause for _, cause in WARNINGS])
def test_a_rule_that_does_nothing_gets_a_warning(text, cause):
    assert rulekit.loads(text)
    assert cause in str(review(text))
