<?xml version="1.0" encoding="UTF-8"?>
<variant title="Five-Card Omaha" format="1">
  <description>Five cards of your own. A hand is exactly two of them and three from the board.</description>
  <table seats="2-8" stack="200"/>
  <!-- A raise may be as large as the pot after the call. -->
  <betting limit="pot-limit" size="2"/>
  <play>
    <blinds amounts="1 2"/>
    <deal to="players" down="5"/>
    <bet/>
    <deal name="flop" to="board" burn="1" up="3"/>
    <bet/>
    <deal to="board" burn="1" up="1"/>
    <bet/>
    <deal to="board" burn="1" up="1"/>
    <bet/>
    <showdown>
      <!-- Ranges work too: hole-cards="0-2". -->
      <share ranking="high" hole-cards="2" board-cards="3"/>
    </showdown>
  </play>
</variant>
