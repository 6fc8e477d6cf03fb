"""
What the form calls things, and what it shows first.

All of it is optional: an element or attribute that is missing here is still in the form, under its own name.
"""

ELEMENTS = {
    "variant": "The game",
    "play": "Steps of a round",
    "table": "Seats and chips",
    "deck": "Deck and suits",
    "points": "Card values",
    "value": "Card value",
    "ranking": "Hand ranking",
    "wild": "Wild cards",
    "bet": "Betting round",
    "buy": "Buy cards",
    "turn": "Players' turn",
    "dealer": "Dealer's turn",
    "settle": "Payout",
    "pay": "Pay row",
    "share": "Share of the pot",
}
"""The label of each element, by tag."""

ATTRIBUTES = {
    "description.name": "Name of the description",
    "table.stack": "Starting chips",
    "table.chip": "Smallest chip",
    "deck.copies": "Number of decks",
    "deck.ranks": "Rank order",
    "deck.penetration": "Shuffle after",
    "suit.color": "Colour",
    "points.target": "Target total",
    "ranking.like": "Based on",
    "ranking.size": "Cards in a hand",
    "ranking.order": "Rank order",
    "ranking.best": "Winning hand",
    "ranking.categories": "Order of hands",
    "wild.as": "Stand for",
    "deal.to": "Deal to",
    "deal.down": "Face down",
    "deal.up": "Face up",
    "deal.burn": "Burn first",
    "deal.board": "Which board",
    "min": "Least stake",
    "max": "Greatest stake",
    "side-bet.with-dealer-up": "With the dealer's up card",
    "split.hands": "Most hands",
    "split.one-card": "One card each",
    "dealer.hits-soft": "Hits a soft total",
    "dealer.max-cards": "Most cards",
    "settle.ties": "Ties go to",
    "pay.odds": "Pays",
    "pay.dealer-count": "Dealer's number of cards",
    "ante.amounts": "Amounts by seat",
    "ante.dead": "Dead money",
    "size": "Bet size",
    "raises": "Most raises",
    "min-raise": "Least raise",
    "max-raise": "Greatest raise",
    "opener": "First to act",
    "bring-in": "Bring-in",
    "draw.min": "Fewest cards",
    "draw.max": "Most cards",
    "draw.price": "Price of a card",
    "discard.count": "Cards to discard",
    "buy.price": "Price of a card",
    "buy.max": "Most cards",
    "share.hole-cards": "Own cards used",
    "share.board-cards": "Board cards used",
    "share.board": "Which board",
    "count": "Number of cards",
    "same-color": "Same colour",
    "after-split": "After a split",
    "dealer-up": "Dealer's up card",
}
"""The label of each attribute, by `tag.attribute`, or by `attribute` for every other element that has it."""

HELP = {
    "suit.name": "What its cards are called, as in ace of Moons.",
    "ranking.name": "What a share of the pot or a side bet chooses it by.",
    "side-bet.name": "What the table calls it.",
}
"""Help in place of the schema's, whose one text for `name` has to fit every element."""

FOLDED = frozenset(
    {
        "name",
        "variant.format",
        "table.chip",
        "deck.penetration",
        "deal.board",
        "dealer.max-cards",
        "settle.dealer-blackjack-takes",
        "ante.amounts",
        "ante.dead",
        "bet.limit",
        "bet.raises",
        "bet.min-raise",
        "bet.max-raise",
        "betting.bring-in",
        "share.board",
    }
)
"""The attributes that are rarely used, keyed like `ATTRIBUTES`."""

FIRST = {
    "variant": ("description", "play", "betting", "points", "table", "deck", "wild", "ranking"),
    "deal": ("to", "down", "up"),
    "deck": ("copies", "jokers"),
    "suit": ("name", "symbol", "letter"),
    "ranking": ("name", "like", "size", "best"),
    "side-bet": ("name",),
}
"""The attributes and children that an element shows first, in order. These are never folded away."""

FAMILIES = {"points": "dealer", "betting": "pot", "wild": "pot"}
"""The elements, steps apart, that only one family of game is offered."""

FRESH = {
    "deal": {"to": "players"},
    "ante": {"amount": "1"},
    "blinds": {"amounts": "1 2"},
    "buy": {"price": "1"},
    "wager": {"min": "10", "max": "500"},
    "pay": {"odds": "1:1"},
    "wild": {"cards": "2"},
}
"""The attributes that a newly added element starts with."""
