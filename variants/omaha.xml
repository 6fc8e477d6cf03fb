<?xml version="1.0" encoding="UTF-8"?>
<variant title="Pot-Limit Omaha" format="1">
  <description>Four cards of your own. A hand is exactly two of them and three from the board.</description>
  <table seats="2-10" stack="200"/>
  <!-- A raise may be as large as the pot after the call. -->
  <betting limit="pot-limit" size="2"/>
  <play>
    <blinds amounts="1 2"/>
    <deal to="players" down="4"/>
    <bet/>
    <deal name="flop" to="board" burn="1" up="3"/>
    <bet/>
    <deal name="fourth-street" to="board" burn="1" up="1"/>
    <bet/>
    <deal name="river" to="board" burn="1" up="1"/>
    <bet/>
    <showdown>
      <share ranking="high" hole-cards="2" board-cards="3"/>
    </showdown>
  </play>
</variant>
