<?xml version="1.0" encoding="UTF-8"?>
<variant title="European Blackjack" format="1">
  <description>Six decks and no hole card, so a dealer blackjack takes doubles and splits too.</description>
  <table seats="1-7" stack="1000"/>
  <deck copies="6" penetration="0.75"/>
  <points target="21">
    <value name="pictures" cards="J Q K" worth="10"/>
    <value name="ace" cards="A" worth="11 1"/>
  </points>
  <play>
    <wager min="10" max="500"/>
    <deal to="players" up="1"/>
    <!-- The dealer's second card comes only after the players have acted. -->
    <deal to="dealer" up="1"/>
    <deal to="players" up="1"/>
    <turn>
      <hit/>
      <stand/>
      <double total="9-11" soft="false"/>
      <split name="aces" holding="A A" hands="2" one-card="true"/>
      <split name="pairs" hands="3"/>
    </turn>
    <dealer stands-on="17" hits-soft="false"/>
    <!-- With "wager", the extra stakes come back. -->
    <settle blackjack-pays="3:2" dealer-blackjack-takes="all"/>
  </play>
</variant>
