"""
How `strong` plays for a pot. `player` is the way in.

Whether to fold, call or raise is decided in `betting`, from the `ranges` of hands that each seat could hold.

Which cards to keep, buy, pass or show, and what to declare, is decided in `discards` and `secret`. Those ask a
`sampler` how some plans fare from a `position`. The one in `separate_hands` is quick, and the one in `whole_table`
knows every rule. Both get their cards from `dealing`, and play other seats' cards by the rules of thumb in `keeping`
and `tactics`.
"""
