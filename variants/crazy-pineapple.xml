<?xml version="1.0" encoding="UTF-8"?>
<variant title="Crazy Pineapple" format="1">
  <description>No-limit hold'em with three cards, one of which goes after the betting on the flop.</description>
  <table seats="2-10" stack="200"/>
  <betting limit="no-limit" size="2"/>
  <play>
    <blinds amounts="1 2"/>
    <deal to="players" down="3"/>
    <bet/>
    <deal name="flop" to="board" burn="1" up="3"/>
    <bet/>
    <!-- Unlike a draw, a discard is not replaced. -->
    <discard count="1"/>
    <deal name="fourth-street" to="board" burn="1" up="1"/>
    <bet/>
    <deal name="river" to="board" burn="1" up="1"/>
    <bet/>
    <showdown/>
  </play>
</variant>
