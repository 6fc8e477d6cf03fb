"""
Whether to fold, call or raise.

`chips` follows the betting, and `spot` says what one seat faces. A `matchup` sets that seat's whole range against the
others', and `strategy` gives each of its hands a chance of each action; `all_in`, `brag` and `stay` do so for their own
kinds of choice. `history` replays a round, and narrows each range by what that strategy does with it. `choice` then
looks up the seat's own hand, and `reasons` puts the result into words. A hand that its owner cannot see is `outward`.
"""
