<?xml version="1.0" encoding="UTF-8"?>
<!-- A made-up game, to see how `strong` does in a file that it was never tuned on. -->
<variant title="Riverboat" format="1">
  <description>Three cards each, one of them face up, and a board of three. The joker is wild, and there is no card below a five.</description>
  <table seats="2-6" stack="120"/>
  <deck ranks="5 6 7 8 9 T J Q K A" jokers="1"/>
  <betting limit="pot-limit" size="2"/>
  <play>
    <blinds amounts="1 2"/>
    <deal to="players" down="2" up="1"/> <bet/>
    <deal to="board" up="2"/> <bet/>
    <deal to="board" up="1"/> <bet/>
    <showdown/>
  </play>
</variant>
