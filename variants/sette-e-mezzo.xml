<?xml version="1.0" encoding="UTF-8"?>
<variant title="Sette e Mezzo" format="1">
  <description>Seven and a half, from a 40-card Italian deck, with no wild king. Pictures are worth a half, and wins pay even money.</description>
  <table seats="1-7" stack="1000"/>
  <!-- Ranks are yours to name: F, C and R are the fante, cavallo and re. -->
  <deck ranks="A 2 3 4 5 6 7 F C R">
    <suit name="Bastoni" letter="b" symbol="🌿" color="green"/>
    <suit name="Spade" letter="s" symbol="🔪" color="blue"/>
    <suit name="Coppe" letter="c" symbol="🏆" color="red"/>
    <suit name="Denari" letter="d" symbol="💰" color="orange"/>
  </deck>
  <points target="7.5">
    <value name="ace" cards="A" worth="1"/>
    <value name="pictures" cards="F C R" worth="0.5"/>
  </points>
  <play>
    <wager min="10" max="500"/>
    <deal to="players" down="1"/>
    <deal to="dealer" down="1"/>
    <turn>
      <hit/>
      <stand/>
    </turn>
    <dealer stands-on="5"/>
    <!-- Two cards that make the target count as a blackjack, and beat any other hand. -->
    <settle blackjack-pays="1:1"/>
  </play>
</variant>
