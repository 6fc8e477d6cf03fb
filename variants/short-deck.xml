<?xml version="1.0" encoding="UTF-8"?>
<variant title="Short-Deck Hold'em" format="1">
  <description>No-limit hold'em with 36 cards. A flush beats a full house, and A-6-7-8-9 is the lowest straight.</description>
  <table seats="2-9" stack="200"/>
  <deck ranks="6 7 8 9 T J Q K A"/>
  <!-- Categories run from highest to lowest. -->
  <ranking name="short" categories="straight-flush four-of-a-kind flush full-house straight three-of-a-kind two-pair pair high-card"/>
  <betting limit="no-limit" size="2"/>
  <play>
    <blinds amounts="1 2"/>
    <deal to="players" down="2"/>
    <bet/>
    <deal name="flop" to="board" burn="1" up="3"/>
    <bet/>
    <deal name="fourth-street" to="board" burn="1" up="1"/>
    <bet/>
    <deal name="river" to="board" burn="1" up="1"/>
    <bet/>
    <showdown>
      <share ranking="short"/>
    </showdown>
  </play>
</variant>
