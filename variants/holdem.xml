<?xml version="1.0" encoding="UTF-8"?>
<variant title="No-Limit Texas Hold'em" format="1">
  <description>Two cards of your own and five on the board; the best five win.</description>
  <table seats="2-10" stack="200"/>
  <!-- Defaults for every <bet>. With no limit, size is the least bet. -->
  <betting limit="no-limit" size="2"/>
  <play>
    <!-- By seat, from the left of the button. A third amount is a straddle. -->
    <blinds amounts="1 2"/>
    <deal to="players" down="2"/>
    <bet/>
    <!-- A name lets you change one step from the command line, as in flop.up=4. -->
    <deal name="flop" to="board" burn="1" up="3"/>
    <bet/>
    <deal name="fourth-street" to="board" burn="1" up="1"/>
    <bet/>
    <deal name="river" to="board" burn="1" up="1"/>
    <bet/>
    <!-- With no <share>, the best high hand from any five cards wins. -->
    <showdown/>
  </play>
</variant>
