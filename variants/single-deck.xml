<?xml version="1.0" encoding="UTF-8"?>
<variant title="Single-Deck Blackjack" format="1">
  <description>The house rules from one shuffled 52-card deck, with a blackjack paying even money.</description>
  <table seats="1-7" stack="1000"/>
  <!-- With no penetration, the deck is shuffled before every round. -->
  <deck copies="1"/>
  <points target="21">
    <value name="pictures" cards="J Q K" worth="10"/>
    <value name="ace" cards="A" worth="11 1"/>
  </points>
  <play>
    <wager min="10" max="500"/>
    <deal to="players" up="2"/>
    <deal to="dealer" down="1" up="1"/>
    <peek/>
    <turn>
      <hit/>
      <stand/>
    </turn>
    <dealer stands-on="17" hits-soft="false"/>
    <!-- Odds are winnings to stake: try 3:2 or 6:5. -->
    <settle blackjack-pays="1:1"/>
  </play>
</variant>
