"""Each attribute of the schema changes the game, and the words that describe it."""

import random
import re
from itertools import zip_longest

import pytest

import rulekit
from rulekit.casino.methods import calculated_bet
from rulekit.display.bets import pay_tables
from rulekit.format.describe import describe
from rulekit.format.schema import elements
from rulekit.runs.bets import find_bet
from tests import conditions
from tests.format.samples import edited
from tests.invariants import random_action
from tests.set_games import PAI_GOW

# In each file, the element that a case changes is the only one with its tag, or is named after its tag.
DEALER = """<variant title="Dealer"><description>Words.</description>
  <table seats="2"/>
  <deck copies="4" ranks="3 4 7 T A">
    <suit name="suit" letter="c"/><suit letter="d" color="red"/><suit letter="h" color="red"/>
  </deck>
  <points><value cards="A" worth="11 1"/></points>
  <ranking name="three" size="3"/>
  <play>
    <wager max="20"/>
    <side-bet with-dealer-up="true" max="9">
      <pay name="a" suit="suit" odds="9:1"/><pay name="b" category="flush" odds="5:1"/>
      <pay name="c" same-color="true" odds="2:1"/>
    </side-bet>
    <deal to="players" up="2"/><deal name="deal" to="dealer" down="1" up="1"/>
    <insurance/>
    <turn><hit name="hit"/><hit doubled="true"/><stand/><double/><split hands="4"/><surrender/></turn>
    <dealer/>
    <settle><pay name="pay" count="3" odds="7:1"/></settle>
  </play></variant>"""
POT = """<variant title="Pot">
  <table seats="3" stack="60"/><deck jokers="2"/><ranking name="own"/><wild/><betting/>
  <play>
    <ante amount="3"/><blinds amounts="1 2"/>
    <deal to="players" down="3" up="1"/><bet name="early" raises="1"/>
    <draw/><discard/><buy price="1"/>
    <deal name="deal" to="board" board="left" up="3"/><deal to="board" board="right" up="3"/>
    <deal to="board" board="left" up="1"/>
    <bet name="bet"/>
    <showdown><share ranking="own"/></showdown>
  </play></variant>"""
TABLE = """<variant title="Table">
  <deck copies="4" ranks="3 4 7 T A">
    <suit letter="d" color="red"/><suit letter="h" color="red"/><suit letter="c"/>
  </deck>
  <ranking size="3"/><wild cards="3"/>
  <play>
    <wager name="Ante" max="3"/><wager name="wager" times="1"/>
    <side-bet max="2"><pay name="side" pair="true" odds="5:1"/></side-bet>
    <deal to="players" up="2"/><deal to="dealer" up="2"/>
    <deal name="more" to="dealer" up="1"><when name="bank" suited="false"/></deal>
    <turn name="early"><raise name="first" stake="Play"/><check name="wait"/></turn>
    <deal name="deal" to="players" up="1"><when name="when"/></deal>
    <turn name="turn"><raise name="raise"/><check name="check"/><fold/><stand/><surrender/></turn>
    <dealer qualifies="pair A"/>
    <settle><pay name="pay" odds="7:1"/><bonus odds="2:1"/></settle>
  </play></variant>"""
WRAPS = edited(
    TABLE,
    *('<ranking size="3"/>', '<ranking size="3"/><points modulo="10"><value cards="A 7" worth="1"/></points>'),
    *('to="players" up="1"', 'to="players" up="2" replace="true"'),
    *(' qualifies="pair A"', ' stands-on="5" max-cards="3"', "<stand/>", '<stand/><hit count="2-3"/><double/><split/>'),
)
BOARDS = """<variant title="Boards"><play>
    <wager name="wager" on="a"/><side-bet on="a"><pay result="win" odds="2:1"/></side-bet>
    <deal to="board" board="a" up="1"/><deal to="board" board="b" up="1"/><settle/></play></variant>"""
HOME = """<variant title="Home">
  <table seats="3" stack="60"/><wild name="wild" follows="Q K"/><ranking size="2"/>
  <on-up cards="3 4"><pay-or-fold price="pot"/></on-up>
  <play>
    <ante amount="1"/><deal to="players" down="3" up="1"/><pass/><expose/>
    <deal to="board" board="a" up="2"/><deal to="board" board="b" up="2"/><declare/>
    <showdown><share name="share"><using boards="a"/></share><share ranking="ace-to-five"/></showdown>
  </play></variant>"""
NO_WILD = edited(HOME, ' follows="Q K"', "")
TIES = """<variant title="Ties"><table seats="3"/><deck ranks="K A" copies="2"/><betting opener="best-hand" raises="2"/>
  <play><ante amount="1"/><deal to="players" up="2"/><bet limit="fixed"/><showdown/></play></variant>"""
BRAG = """<variant title="Brag"><table seats="3" stack="60"/><deck ranks="2 7 A"/><ranking size="2"/>
  <play><ante amount="1"/><deal to="players" down="1" blind="1"/><brag/><stay/>
  <showdown losers-pay="pot"><bounty holding="7" amount="1"/></showdown></play></variant>"""
ALL_IN = """<variant title="All in"><table seats="2" stack="4"/>
  <play><blinds amounts="1 2"/><deal to="players" down="2"/><bet/>
  <deal to="board" up="3"/><showdown/></play></variant>"""
# A card that is bought can leave too few for the last deal.
SHORT_DECK = """<variant title="Short"><table seats="2"/><deck ranks="A"/>
  <play><deal to="players" up="1"/><buy price="1"/><deal name="deal" to="players" down="1"/>
  <showdown/></play></variant>"""
NO_BLINDS = edited(POT, '<blinds amounts="1 2"/>', "", "<betting/>", '<betting size="4"/>')
LOW = edited(POT, '<share ranking="own"/>', '<share ranking="ace-to-five"/>')
ANY_ROW = edited(DEALER, ' count="3"', "")
NO_ROW = edited(DEALER, '<pay name="pay" count="3" odds="7:1"/>', "")
SHORT = edited(NO_BLINDS, 'stack="60"', 'stack="7"')
BONUS = edited(NO_ROW, "</settle>", '<bonus odds="2:1"/></settle>')
# The second turn and the late deal find hands that were split or doubled.
LATE = '<turn name="turn"><raise/><check/><fold/></turn><deal to="players" up="1"><when/></deal>'
TWO_TURNS = edited(ANY_ROW, "<dealer/>", LATE + "<dealer/>")
MORE_RANKS = edited(DEALER, '<value cards="A"', '<value cards="3" worth="1"/><value name="value" cards="A"')
ONE_NAMED_PART = edited(PAI_GOW, 'name="front"', 'name="part"', "house-way", "best-last")

REPEAT = '<repeat max="2"><deal to="board" board="a" up="1"/><until pair="true"/></repeat>'
AGAIN = edited(BOARDS, "<settle/>", f"{REPEAT}<settle/>")
FLAG = ("true", "false")
CONDITIONS = dict.fromkeys(("soft", "pair", "suited", "same-color", "blackjack", "after-split", "doubled"), FLAG) | {
    "total": ("14", "8"),
    "count": ("2", "3"),
    "holding": ("7 7", "4 4"),
    "suit": ("d", "h"),
    "category": ("pair", "high-card"),
    "dealer-up": ("A", "T"),
}
TABLE_CONDITIONS = {"raised": FLAG, "result": ("win", "lose"), "rank": ("A", "7"), "kicker": ("A", "7")}
TABLE_CONDITIONS |= {"wilds": (0, 1), "other-count": (2, 3), "other-third": ("A", "7")}
DRAWS = ("hit", "double", "split")
OLD_MOVES = ("stand", "surrender", "pay")
NEW_MOVES = ("turn", "when", "raise", "check", "fold", "bonus")
BET_TERMS = {
    "limit": ("fixed", "pot-limit"),
    "size": (2, 3),
    "raises": (1, 2),
    "min-raise": (2, 5),
    "max-raise": (5, 6),
    "opener": ("lowest-card", "highest-card"),
    "bring-in": (1, 2),
}
SELECTING = [tag for tag, element in elements().items() if "of" in element.attributes]
CHOICES = {"of": ("hand", "hand board"), "first": (1, 2), "against": ("dealer-up", "board")}
# Every card is face up, and the element in question goes in place of a word in brackets.
PLACES = """<variant title="Places"><deck copies="4" ranks="2 3 4 A"/>
  <points target="13"><value cards="A" worth="5"/></points>
  <play><wager name="Ante" max="2" [wager]/><side-bet max="2" [side-bet]><pay matches="1" odds="2:1"/></side-bet>
    <deal to="players" up="2"/><deal to="dealer" up="2"/><deal to="board" up="1"/>
    <deal to="players" up="1"><when total="4"/>[when]</deal>[until]
    <turn [turn]>[move]<check total="4-6"/><stand total="7+"/></turn><dealer stands-on="9"/>
    <settle>[row]<pay of="board" total="2" odds="push"/><pay matches="1" odds="3:1"/></settle></play></variant>"""


def choice_of_cards(tag, name):
    """A case for `of`, `first` or `against` on one element."""
    # If one card of a pair matches, so does the other.
    asking = f'<{tag} name="{tag}" matches="{2 if (tag, name) == ("split", "first") else 1}+"'
    parts = dict.fromkeys(("wager", "side-bet", "turn", "when", "move", "row", "until"), "")
    if tag == "turn":
        parts["turn"] = 'matches="1"'
    elif tag in ("pay", "bonus"):
        parts["row"] = f'{asking} odds="9:1"/>'
    elif tag == "and":
        parts["row"] = f'<pay odds="9:1">{asking}/></pay>'
    elif tag == "until":
        parts["until"] = f'<repeat max="2">{asking} of="hand"/><deal to="players" up="1"/></repeat>'
    elif tag == "when":
        parts["when"] = f"{asking}/>"
    elif tag not in parts:
        parts["move"] = asking + (' stake="Play"/>' if tag == "raise" else "/>")
    text = re.sub(r"\[([a-z-]+)\]", lambda part: parts[part[1]], PLACES)
    return (text, *CHOICES[name])


CASES = {
    **{
        f"{tag}.{name}": (ANY_ROW, *values)
        for tag in ("hit", "stand", "double", "split", "surrender", "pay")
        for name, values in CONDITIONS.items()
    },
    **{
        f"{tag}.{name}": (BONUS if tag == "bonus" else TWO_TURNS, *values)
        for tag in NEW_MOVES
        for name, values in CONDITIONS.items()
    },
    **{
        f"{tag}.{name}": (WRAPS if tag in DRAWS else TABLE, *values)
        for tag in (*DRAWS, *OLD_MOVES, *NEW_MOVES)
        for name, values in TABLE_CONDITIONS.items()
    },
    **{f"{tag}.other-total": (WRAPS, "0-4", "5+") for tag in (*DRAWS, *OLD_MOVES, *NEW_MOVES)},
    **{
        f"{tag}.dealer-qualifies": (WRAPS if tag in DRAWS else TABLE, *FLAG) for tag in (*DRAWS, *OLD_MOVES, *NEW_MOVES)
    },
    **{f"{tag}.stake": (TABLE, "Ante", "Play") for tag in ("raise", "pay", "bonus")},
    **{f"{tag}.free": (DEALER, *FLAG) for tag in ("double", "split")},
    **{f"{tag}.on": (BOARDS, "a", "b") for tag in ("wager", "side-bet")},
    **{f"{tag}.{name}": choice_of_cards(tag, name) for tag in SELECTING for name in CHOICES},
    "repeat.max": (AGAIN, 2, 3),
    "points.modulo": (WRAPS, 10, 9),
    "points.best": (edited(WRAPS, '<pay name="pay" odds="7:1"/>', ""), "high", "low"),
    "dealer.sets": (PAI_GOW, "house-way", "best-last"),
    "part.ranking": (ONE_NAMED_PART, "high", "ace-to-five"),
    "pay.parts-won": (edited(PAI_GOW, '<pay parts-won="2"', '<pay name="pay" parts-won="2"'), "2", "1-2"),
    "bonus.parts-won": (edited(PAI_GOW, "</settle>", '<bonus odds="1:1"/></settle>'), "2", "0"),
    "wager.times": (TABLE, 1, 2),
    "wager.hands": (DEALER, 1, 2),
    "side-bet.judges": (TABLE, "first-two", "final-hand"),
    "deal.replace": (TABLE, *FLAG),
    "raise.times": (TABLE, 1, "1-2"),
    "dealer.qualifies": (TABLE, "pair A", "flush"),
    "bonus.dealer-total": (BONUS, 17, 18),
    "bonus.dealer-count": (BONUS, 2, 3),
    "bonus.dealer-blackjack": (BONUS, *FLAG),
    "bonus.odds": (TABLE, "2:1", "2 for 1"),
    **{f"{tag}.{name}": (NO_BLINDS, *values) for tag in ("bet", "betting") for name, values in BET_TERMS.items()},
    "variant.title": (DEALER, "One", "Two"),
    "table.seats": (POT, 2, 3),
    "table.stack": (POT, 50, 60),
    "table.chip": (POT, 1, 0.5),
    "deck.copies": (DEALER, 2, "unlimited"),
    "deck.ranks": (POT, "2 3 4 5 6 7 8 9 T J Q K A", "A 2 3 4 5 6 7 8 9 T J Q K"),
    "deck.jokers": (POT, 1, 2),
    "deck.penetration": (DEALER, 0.25, 0.75),
    "suit.letter": (DEALER, "c", "x"),
    "suit.color": (DEALER, "red", "black"),
    "points.target": (DEALER, 21, 22),
    "value.cards": (MORE_RANKS, "A", "A 4"),
    "value.worth": (DEALER, "11 1", 1),
    "ranking.like": (POT, "high", "badugi"),
    "ranking.size": (POT, 4, 5),
    "ranking.order": (POT, "2 3 4 5 6 7 8 9 T J Q K A", "A K Q J T 9 8 7 6 5 4 3 2"),
    "ranking.best": (POT, "high", "low"),
    "ranking.categories": (POT, "pair high-card", "flush high-card"),
    "ranking.wheel": (edited(POT, 'name="own"', 'name="own" size="3" categories="straight"'), *FLAG),
    "ranking.best-trips": (edited(POT, 'name="own"', 'name="own" categories="three-of-a-kind"'), "2", "A"),
    "wild.cards": (POT, "joker", "joker 2"),
    "wild.as": (POT, "any", "bug"),
    "deal.to": (edited(DEALER, ' with-dealer-up="true"', ""), "players", "dealer"),
    "deal.burn": (POT, 0, 1),
    "deal.down": (POT, 0, 1),
    "deal.up": (POT, 2, 3),
    "deal.board": (POT, "left", "right"),
    "wager.min": (DEALER, 1, 2),
    "wager.max": (DEALER, 10, 20),
    "side-bet.min": (DEALER, 1, 2),
    "side-bet.max": (DEALER, 10, 20),
    "side-bet.with-dealer-up": (DEALER, *FLAG),
    "side-bet.ranking": (DEALER, "high", "three"),
    "insurance.pays": (DEALER, "2:1", "3:1"),
    "split.hands": (DEALER, 1, 2),
    "split.one-card": (DEALER, *FLAG),
    "dealer.stands-on": (NO_ROW, 17, 18),
    "dealer.hits-soft": (NO_ROW, *FLAG),
    "dealer.max-cards": (NO_ROW, 2, 3),
    "settle.blackjack-pays": (NO_ROW, "3:2", "6:5"),
    "settle.ties": (NO_ROW, "push", "dealer"),
    "settle.dealer-blackjack-takes": (NO_ROW, "all", "wager"),
    "pay.dealer-total": (ANY_ROW, 17, 18),
    "pay.dealer-count": (ANY_ROW, 2, 3),
    "pay.dealer-blackjack": (ANY_ROW, *FLAG),
    "pay.odds": (DEALER, "push", "lose"),
    "ante.amount": (POT, 1, 2),
    "ante.amounts": (POT, "0 2", "2 0"),
    "ante.dead": (SHORT, *FLAG),
    "blinds.amounts": (POT, "1 2", "1 2 4"),
    "draw.min": (POT, 0, 1),
    "draw.max": (POT, 1, 2),
    "draw.price": (POT, 0, 1),
    "discard.count": (POT, 1, 2),
    "buy.price": (POT, 1, 2),
    "buy.max": (POT, 1, 2),
    "share.ranking": (POT, "own", "badugi"),
    "share.hole-cards": (POT, 1, 2),
    "share.board-cards": (POT, 2, 4),
    "share.board": (POT, "left", "right"),
    "share.qualifier": (LOW, 5, 9),
    "share.suit": (HOME, "s", "h"),
    "share.facing": (HOME, "up", "down"),
    "using.boards": (HOME, "a", "a b"),
    "using.hole-cards": (HOME, 1, 2),
    "using.board-cards": (HOME, 1, 2),
    "on-up.cards": (HOME, "3", "3 4"),
    "pay-or-fold.price": (HOME, "pot", 2),
    "pass.count": (HOME, 1, 2),
    "pass.to": (HOME, "left", "right"),
    "expose.count": (HOME, 1, 2),
    "wild.follows": (HOME, "Q", "K"),
    "wild.board": (NO_WILD, "a", "b"),
    "wild.lowest": (NO_WILD, None, "down"),
    "deal.if-short": (SHORT_DECK, None, "share"),
    "deal.blind": (BRAG, 1, 2),
    "deal.outward": (BRAG, 0, 1),
    "brag.stake": (BRAG, 1, 2),
    "brag.max-stake": (BRAG, 1, 2),
    "brag.max-pot": (BRAG, 5, 20),
    "brag.show-price": (BRAG, 1, 2),
    "bounty.holding": (BRAG, "7", "7 2"),
    "bounty.amount": (BRAG, 1, 2),
    "showdown.unclaimed": (BRAG, "share", "carry"),
    "showdown.losers-pay": (BRAG, "pot", 2),
    "showdown.max-loss": (BRAG, 1, 2),
    "showdown.muck": (BRAG, *FLAG),
    "showdown.runs": (ALL_IN, 1, 2),
    "blinds.straddle": (POT, 0, 4),
    "bet.opens-with": (TIES, "pair K", "pair A"),
    "bet.unopened": (TIES, "play-on", "carry"),
    "showdown.odd-chips": (TIES, "position", "suit"),
    **{f"{tag}.opener-ties": (TIES, "position", "suit") for tag in ("bet", "betting")},
    **{f"{tag}.cap-heads-up": (TIES, *FLAG) for tag in ("bet", "betting")},
}
TESTED_APART = {"variant.format", "part.cards", "suit.symbol", "pay.label", "bonus.label"}


def playthrough(variant, rounds=400):
    """What seeded random players are offered, and what happens to them."""
    rng, table = random.Random(1), rulekit.Table(variant, seed=1, rebuy=True)
    for _ in range(rounds):
        game = table.deal()
        while not game.over:
            yield game.options
            game.act(random_action(rng.choice(game.options), rng))
        yield game.events, game.stacks, game.view().to_json()["variant"]


def play_alike(one, other, rounds=400):
    return all(a == b for a, b in zip_longest(playthrough(one, rounds), playthrough(other, rounds)))


def test_every_attribute_of_the_schema_has_a_case():
    attributes = {f"{tag}.{name}" for tag in elements() for name in elements()[tag].attributes if name != "name"}
    with_no_case = attributes - {*CASES, *TESTED_APART}
    # A condition needs no case here, since the next test finds one for it.
    assert {attribute.partition(".")[2] for attribute in with_no_case} <= set(conditions.CONDITIONS)
    assert attributes >= {*CASES, *TESTED_APART}


@pytest.mark.parametrize("name", conditions.CONDITIONS)
def test_every_condition_changes_some_game_and_its_description(name):
    rng = random.Random(name)
    for text in [ANY_ROW, TABLE, WRAPS] * 10:
        plain = rulekit.loads(text)
        try:
            changed = rulekit.loads(text, changes={f"pay.{name}": conditions.random_value(name, plain, rng)})
        except rulekit.VariantError:
            continue
        if not play_alike(plain, changed, rounds=30):
            assert describe(plain) != describe(changed)
            assert rulekit.loads(rulekit.dumps(changed)) == changed
            return
    pytest.fail("no value that was tried changes a game")


@pytest.mark.parametrize("attribute", CASES)
def test_changing_an_attribute_changes_the_game_and_its_description(attribute):
    text, *values = CASES[attribute]
    one, other = (rulekit.loads(text, changes={} if value is None else {attribute: value}) for value in values)
    assert not play_alike(one, other)
    assert describe(one) != describe(other)
    assert one != other
    # The conditions are declared once, so those of one element stand for all in being written and read back.
    if attribute.partition(".")[0] == "pay" or attribute.partition(".")[2] not in CONDITIONS | TABLE_CONDITIONS:
        assert rulekit.loads(rulekit.dumps(one)) == one


@pytest.mark.parametrize("text", [DEALER, POT])
def test_a_change_that_is_none_plays_alike(text):
    assert play_alike(rulekit.loads(text), rulekit.loads(text, changes={"table.chip": 1}), rounds=20)


@pytest.mark.parametrize("tag", [tag for tag in elements() if "name" in elements()[tag].attributes])
def test_a_name_is_what_a_change_calls_the_element(tag):
    more = "<peek/><switch/><turn><raise/><check/><fold/><replace/>", '<wager hands="2"', '<bonus odds="1:1"/></settle>'
    text = edited(
        DEALER,
        "<turn>",
        more[0],
        "<wager",
        more[1],
        "</settle>",
        more[2],
        'up="2"/>',
        'up="2"><when><and/></when></deal>',
    )
    text = next((one for one in (text, POT, HOME, BRAG, AGAIN, ONE_NAMED_PART) if re.search(rf"<{tag}\b", one)), None)
    assert text, "put the new element in DEALER, POT or HOME, at the top of this file"
    text = text.replace(' suit="suit"', "").replace('ranking="own"', "")
    variant = rulekit.loads(text, changes={f"{tag}.name": "first", "first.name": "second"})
    assert f'<{tag} name="second"' in rulekit.dumps(variant)


def test_the_sizes_of_the_parts_change_together():
    one, other = (
        rulekit.loads(ONE_NAMED_PART, changes={"back.cards": 7 - size, "part.cards": size}) for size in (2, 3)
    )
    assert not play_alike(one, other)
    assert describe(one) != describe(other)


def test_a_symbol_names_its_suit_at_the_table():
    moons = rulekit.loads(DEALER, changes={"suit.symbol": "🌙"})
    game = rulekit.Game(moons, cards="A🌙")
    while not game.view(0).seats[0].cards:
        game.act(game.options[-1].name)
    assert game.view(0).seats[0].cards[0] == "Ac"
    assert "🌙" in str(describe(moons))
    with pytest.raises(rulekit.RulekitError):
        rulekit.Game(rulekit.loads(DEALER), cards="A🌙")


@pytest.mark.parametrize("tag", ["pay", "bonus"])
def test_a_label_changes_the_words_and_not_the_chips(tag):
    text = edited(TABLE, "<bonus", '<bonus name="bonus"')
    plain, labelled = rulekit.loads(text), rulekit.loads(text, changes={f"{tag}.label": "Royal, suited"})
    assert rulekit.loads(rulekit.dumps(labelled)) == labelled != plain
    assert "Royal, suited: " in str(describe(labelled))
    ends = [[end for end in playthrough(one, 20) if isinstance(end[-1], dict | str)] for one in (plain, labelled)]
    assert [stacks for _, stacks, _ in ends[0]] == [stacks for _, stacks, _ in ends[1]] != []
    assert any("Royal, suited" in event.text for events, _, _ in ends[1] for event in events)


@pytest.mark.parametrize("text", [DEALER, TABLE], ids=["totals", "table"])
def test_rows_may_share_a_label_which_the_felt_and_the_odds_show(text):
    rows = '<pay name="x" label="Twins" holding="A A" odds="9:1"/><pay label="Twins" holding="7 7" odds="4:1"/>'
    variant = rulekit.loads(edited(text, "</side-bet>", f"</side-bet><side-bet name='Two'>{rows}</side-bet>"))
    felt = pay_tables(rulekit.Game(variant).view(0))[-1]
    assert [(row.asks, row.odds) for row in felt.rows] == [("Twins", "9:1"), ("Twins", "4:1")]
    odds = calculated_bet(variant, find_bet(variant, "Two"))
    assert [row.name for row in odds.rows] == ["Twins", "Twins", "anything else"]


def test_the_format_number_decides_whether_a_file_is_read():
    assert rulekit.loads(DEALER, changes={"variant.format": 1}).format == 1
    with pytest.raises(rulekit.VariantError, match="reads format 1"):
        rulekit.loads(DEALER, changes={"variant.format": 2})
