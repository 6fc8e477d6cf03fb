<?xml version="1.0" encoding="UTF-8"?>
<variant title="Double-Board Omaha" format="1">
  <description>Pot-limit Omaha with two boards. The best hand on each takes half the pot.</description>
  <table seats="2-9" stack="200"/>
  <betting limit="pot-limit" size="2"/>
  <play>
    <blinds amounts="1 2"/>
    <deal to="players" down="4"/>
    <bet/>
    <!-- A board is made by dealing to it. -->
    <deal to="board" board="top" burn="1" up="3"/>
    <deal to="board" board="bottom" up="3"/>
    <bet/>
    <deal to="board" board="top" burn="1" up="1"/>
    <deal to="board" board="bottom" up="1"/>
    <bet/>
    <deal to="board" board="top" burn="1" up="1"/>
    <deal to="board" board="bottom" up="1"/>
    <bet/>
    <showdown>
      <share board="top" hole-cards="2" board-cards="3"/>
      <share board="bottom" hole-cards="2" board-cards="3"/>
    </showdown>
  </play>
</variant>
