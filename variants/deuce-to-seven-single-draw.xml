<?xml version="1.0" encoding="UTF-8"?>
<variant title="Deuce-to-Seven Single Draw" format="1">
  <description>No-limit lowball with one draw. Aces are high, and straights and flushes count against you.</description>
  <table seats="2-7" stack="200"/>
  <betting limit="no-limit" size="2"/>
  <play>
    <blinds amounts="1 2"/>
    <deal to="players" down="5"/>
    <bet/>
    <!-- With no max, a player may replace every card. -->
    <draw/>
    <bet/>
    <showdown>
      <share ranking="deuce-to-seven"/>
    </showdown>
  </play>
</variant>
