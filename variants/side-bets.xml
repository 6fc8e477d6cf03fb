<?xml version="1.0" encoding="UTF-8"?>
<variant title="Charlie with Side Bets" format="1">
  <description>Six cards without a bust win, three sevens pay a bonus, and there are two side bets.</description>
  <table seats="1-7" stack="1000"/>
  <deck copies="6"/>
  <points target="21">
    <value name="pictures" cards="J Q K" worth="10"/>
    <value name="ace" cards="A" worth="11 1"/>
  </points>
  <ranking name="three-card" size="3" categories="straight-flush three-of-a-kind straight flush pair high-card"/>
  <play>
    <wager min="10" max="500"/>
    <!-- The first row that matches pays. With none, the bet loses. -->
    <side-bet name="Pairs" min="5" max="100">
      <pay pair="true" suited="true" odds="25:1"/>
      <pay pair="true" same-color="true" odds="12:1"/>
      <pay pair="true" odds="6:1"/>
    </side-bet>
    <side-bet name="Three Cards" min="5" max="100" with-dealer-up="true" ranking="three-card">
      <pay category="straight-flush three-of-a-kind straight flush" odds="9:1"/>
    </side-bet>
    <deal to="players" up="2"/>
    <deal to="dealer" down="1" up="1"/>
    <peek/>
    <turn>
      <hit/>
      <stand/>
      <!-- Conditions limit an action, and all of them must hold. -->
      <double total="9-11" soft="false"/>
    </turn>
    <dealer stands-on="17" hits-soft="true"/>
    <settle blackjack-pays="3:2">
      <!-- These rows come before the comparison with the dealer. -->
      <pay holding="7 7 7" odds="3:1"/>
      <pay count="6+" odds="1:1"/>
    </settle>
  </play>
</variant>
