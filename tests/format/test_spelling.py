"""Files as people really type and save them load like clean ones."""

import re

import pytest

import rulekit
from rulekit.format.catalog import shipped
from rulekit.format.text import decode
from tests.format.samples import DEALER, FORMAT_1, POT, edited, only_problem, source

XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="variant.xsd"'
FOR_PEOPLE = ("title", "name", "label", "symbol", "board", "version", "encoding", "on", "stake")
PHRASES = ("odds", "qualifies")


def each_value(change, leaving=()):
    def respell(match):
        return match[0] if match[1] in (*FOR_PEOPLE, *leaving) else f'{match[1]}="{change(match[2])}"'

    return lambda text: re.sub(r'([\w-]+)="([^"]*)"', respell, text)


RESAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "BOM in a str": lambda text: "\ufeff" + text,
    "UTF-16, still declared as UTF-8": lambda text: text.encode("utf-16"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "UTF-8, still declared as UTF-16": lambda text: text.replace("UTF-8", "UTF-16").encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines first": lambda text: "\n \n" + text,
    "a comment first": lambda text: "<!-- Mine. -->\n" + text,
    "no declaration": lambda text: text.partition("\n")[2],
    "a schema location": lambda text: text.replace("<variant ", f"<variant {XSI} "),
    "capital tags": lambda text: re.sub(r"</?[a-z-]+", lambda tag: tag[0].upper(), text),
    "tags closed in another case": lambda text: re.sub(r"</[a-z-]+", lambda tag: tag[0].title(), text),
    "capital attributes": lambda text: re.sub(r"[a-z-]+=", lambda name: name[0].title(), text),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "single quotes": lambda text: re.sub(r'"([^"\'<>=]*)"(?=[ />?])', r"'\1'", text),
    "capital values": each_value(str.upper),
    "small values": each_value(str.lower),
    "stray spaces": each_value(lambda value: f" {value.replace(' ', '  ')}\u200b\t"),
    "commas": each_value(lambda value: value.replace(" ", ", "), PHRASES),
    "semicolons": each_value(lambda value: value.replace(" ", ";"), PHRASES),
    "dashes": each_value(lambda value: value.replace("-", "–")),
    "decimal commas": each_value(lambda value: value.replace(" ", "; ").replace(".", ","), PHRASES),
    "ranks in words": each_value(lambda v: " ".join({"T": "10", "A": "Ace", "K": "King"}.get(w, w) for w in v.split())),
}
REAL = ["side-bets", "spanish", "sette-e-mezzo", "baccarat", "dragon-tiger", "caribbean-stud", "double-double-bonus"]
REAL += ["switch", "friday-night", "double-board-omaha", "seven-card-stud-hi-lo", "short-deck", "kuhn"]
EVERY = [path for path in FORMAT_1 if path.stem.startswith("every")]


@pytest.mark.parametrize("path", [*map(shipped().get, REAL), *EVERY], ids=lambda path: path.stem)
def test_resaved_copies_of_real_files_are_the_same_game(path):
    text = path.read_text(encoding="utf-8")
    clean = rulekit.loads(text)
    for form, resave in RESAVED.items():
        assert rulekit.loads(resave(text)) == clean, form


@pytest.mark.parametrize("declaration", ["", '<?xml version="1.0" encoding="UTF-8"?>', "<?xml encoding='latin-1'?>"])
def test_windows_1252_is_read_whatever_is_declared(declaration):
    text = declaration + edited(DEALER, "Dealer", "Café – “21” €", "1-7", "1–7")
    assert rulekit.loads(text.encode("cp1252")).title == "Café – “21” €"


def test_another_declared_encoding_is_followed():
    text = '<?xml version="1.0" encoding="windows-1251"?>' + edited(DEALER, "Dealer", "Очко")
    assert rulekit.loads(text.encode("cp1251")).title == "Очко"


def test_decode_gives_plain_lines():
    assert decode("é\r\nb\rc\x1a".encode("utf-16")) == "é\nb\nc"


@pytest.mark.parametrize(
    ("name", "attribute", "clean", "typed"),
    [
        ("house", "settle.blackjack-pays", "3:2", ["3/2", "3 to 2", "3-to-2", "1.5", "1,5", "3 : 2", "6:4", "1.5:1"]),
        ("house", "settle.blackjack-pays", "1:1", ["1", "Evens", "even money"]),
        ("house", "dealer.hits-soft", "true", ["yes", "Yes", "TRUE", "on", "1"]),
        ("side-bets", "dealer.hits-soft", "false", ["no", "NO", "off", "0"]),
        ("house", "table.seats", "2-5", ["2–5", "2 — 5", "2 to 5", "2..5", "2−5"]),
        ("house", "table.stack", "1500", ["1 500", "1\u202f500", "1'500", "1,500.00", "1.500,00", "+1500", "01500"]),
        ("house", "table.stack", "2000000", ["2,000,000", "2.000.000"]),
        ("house", "table.chip", "0.125", ["0,125", ".125"]),
        ("house", "points.target", "21.5", ["21,5", "21½", "21.50"]),
        ("house", "ace.worth", "11 1", ["11, 1", "11;1", "11 ,1", "11 1;"]),
        ("house", "ace.worth", "0.5", ["0,5", "½"]),
        ("house", "ace.worth", "1.5 11", ["1,5; 11", "1.5,11"]),
        ("house", "pictures.cards", "J Q K Td", ["Jack,Queen,King,10d", "jacks queens kings 10♦", "j;q;k;T♦️"]),
        ("house", "hit.count", "3+", ["3 +", "3 or more"]),
        ("house", "hit.suit", "s", ["S", "♠"]),
        ("house", "hit.suit", "spades", ["Spades"]),
        ("house", "hit.category", "full-house straight-flush", ["Full House, Straight Flush"]),
        ("house", "hit.category", "straight flush", ["straight, flush"]),
        ("casino", "deck.penetration", "0.8", ["80%", "80 %", "4/5", "0,8"]),
        ("casino", "deck.copies", "unlimited", ["Unlimited", "infinite"]),
        ("casino", "deck.copies", "8", ["8.0"]),
        ("holdem", "blinds.amounts", "1 2 4", ["1,2,4", "1, 2, 4"]),
        ("holdem", "blinds.amounts", "0.5 1", ["0,5 1"]),
        ("holdem", "betting.limit", "fixed", ["limit", "Fixed Limit", "fixed-limit"]),
        ("holdem", "betting.limit", "pot-limit", ["Pot Limit", "POT_LIMIT", "pot‑limit"]),
        ("holdem", "wild.cards", "2", ["deuces", "Twos"]),
        ("house", "pictures.cards", "J Q K", ["J-K", "j – k", "jack to king", "Jacks-Kings", "J..K"]),
        ("house", "hit.dealer-up", "A 2 3 4 9 T J", ["A 2-4 9-J", "ace, 2 to 4, 9-jack", "A 2-4 9-10 J"]),
        ("house", "deck.ranks", "7 8 9 T J Q K A", ["7-A", "7 – a"]),
        ("baccarat", "commission.result", "win tie", ["Win, Tie", "wins ties", "win or tie", "won draw"]),
        ("baccarat", "commission.stake", "Banker", ["banker", " BANKER "]),
        ("baccarat", "Tie.on", "Banker", ["banker"]),
        ("baccarat", "Tie.judges", "final-hand", ["Final Hand"]),
        ("war", "second-tie.odds", "800 for 1", ["800 FOR 1", "800-for-1", "800for1", "1600 for 2"]),
        ("war", "second-tie.odds", "lose 1:2", ["lose half", "Lose 1/2", "lose 0.5", "lose 1 to 2", "lose 50%"]),
        ("war", "second-tie.odds", "lose", ["lose 1:1", "0 for 1"]),
        ("war", "raise.times", "3-4", ["3 to 4", "3x-4x"]),
        ("war", "raise.times", "2", ["2x", "2×"]),
        ("caribbean-stud", "dealer.qualifies", "high-card A K", ["High Card, Ace, King", "ace-king high", "A-K"]),
        ("caribbean-stud", "dealer.qualifies", "high-card Q", ["queen high", "Q-high", "a queen high or better"]),
        ("caribbean-stud", "dealer.qualifies", "high-card A", ["A high", "ace high"]),
        ("caribbean-stud", "dealer.qualifies", "pair 4", ["pair of fours", "a pair of 4s or better", "Pair, 4's"]),
        ("caribbean-stud", "dealer.qualifies", "two-pair T", ["two pair, tens", "TWO-PAIR 10"]),
        ("caribbean-stud", "dealer.qualifies", "three-of-a-kind", ["three of a kind", "Three-Of-A-Kind"]),
        ("razz", "share.ranking", "deuce-to-seven", ["Deuce to Seven"]),
        ("friday-night", "moons.color", "#aabbcc", ["#ABC"]),
    ],
)
def test_loose_spellings_mean_the_clean_one(name, attribute, clean, typed):
    expected = rulekit.load(name, changes={attribute: clean})
    for text in typed:
        assert rulekit.load(name, changes={attribute: text}) == expected, text


def test_a_reference_takes_the_spelling_of_its_definition():
    text = source("double-board-omaha")
    assert rulekit.loads(text.replace('<share board="top"', '<share board="TOP"')) == rulekit.loads(text)


def test_a_decks_own_rank_is_not_taken_for_a_word():
    variant = rulekit.loads(POT, changes={"deck.ranks": "Two Three Kings Q J", "wild.cards": "two kings"})
    assert variant.wilds[0].cards == ("Two", "Kings")


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ('max="500"', 'max="1,000"', "`1,000` is ambiguous; write `1000` or `1`"),
        ('"11 1"', '"11,1"', "`11,1` is ambiguous; write `11 1` for two numbers, or `11.1` for one"),
        ('"11 1"', '"1,000 1"', "ambiguous"),
        ('"11 1"', '"1 000"', "ambiguous"),
        ('"11 1"', '"1/11"', "write `1 11`"),
        ("<hit/>", '<hit total="10,11"/>', "write `10-11` or `10.11`"),
        ("<hit/>", '<hit total="11-9"/>', "write `9-11`"),
        ('"J Q K"', '"K-J"', "a range runs from a lower rank"),
        ('"J Q K"', '"J/Q/K"', "list each one"),
        ('copies="6"', 'ranks="23456789TJQKA"', "put spaces between the ranks"),
        ('min="10"', "min=“10”", "curly quotes"),
        ('min="10"', 'min="10”', "curly quotes"),
        ("Dealer", "Hit & Run", "a bare `&` is not XML; write `&amp;`"),
        ("Dealer", "A&nbsp;B", "`&nbsp;` is not allowed"),
        ('min="10"', "min=10", "straight quotes"),
        ("<peek/>", "<!-- try --set -->", "a comment may not hold `--`"),
    ],
)
def test_what_is_ambiguous_or_not_xml_names_its_cause(old, new, advice):
    text = edited(DEALER, old, new)
    problem = only_problem(text)
    assert advice in problem.message
    assert new in problem.source == text.split("\n")[problem.line - 1].strip()
