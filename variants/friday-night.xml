<?xml version="1.0" encoding="UTF-8"?>
<variant title="Friday Night" format="1">
  <description>A home game: own suits, wild deuces and a joker, a card for sale, and half the pot for an eight-low.</description>
  <table seats="2-6" stack="100"/>
  <!-- Suits of your own replace the usual four, lowest first. -->
  <deck jokers="1">
    <suit name="Moons" letter="m" symbol="🌙" color="blue"/>
    <suit name="Stars" letter="s" symbol="⭐" color="orange"/>
    <suit name="Flames" letter="f" symbol="🔥" color="red"/>
    <suit name="Leaves" letter="l" symbol="🍀" color="green"/>
  </deck>
  <wild cards="2 joker"/>
  <betting limit="no-limit" size="1" max-raise="10" raises="3"/>
  <play>
    <ante amount="1"/>
    <deal to="players" down="2" up="1"/>
    <bet opener="best-hand"/>
    <deal to="board" up="2"/>
    <!-- The price goes into the pot. -->
    <buy price="3" max="1"/>
    <bet/>
    <!-- If no low qualifies, the high hand takes it all. -->
    <showdown>
      <share ranking="high"/>
      <share ranking="ace-to-five" qualifier="8"/>
    </showdown>
  </play>
</variant>
