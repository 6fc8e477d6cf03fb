<?xml version="1.0" encoding="UTF-8"?>
<variant title="Double Exposure" format="1">
  <description>Both dealer cards are up. The dealer wins ties, but a player's blackjack always wins, at even money.</description>
  <table seats="1-7" stack="1000"/>
  <deck copies="8" penetration="0.75"/>
  <points target="21">
    <value name="pictures" cards="J Q K" worth="10"/>
    <value name="ace" cards="A" worth="11 1"/>
  </points>
  <play>
    <wager min="10" max="500"/>
    <deal to="players" up="2"/>
    <deal to="dealer" up="2"/>
    <peek/>
    <turn>
      <hit/>
      <stand/>
      <!-- An action may appear twice, and is allowed when either applies. -->
      <double name="hard" total="9-11" soft="false"/>
      <double name="soft" total="19-20" soft="true"/>
      <split name="aces" holding="A A" hands="2" one-card="true"/>
      <split name="pairs" hands="2"/>
    </turn>
    <dealer stands-on="17" hits-soft="false"/>
    <settle blackjack-pays="1:1" ties="dealer">
      <!-- A row comes before the comparison, so this wins even against the dealer's blackjack. -->
      <pay name="blackjack" blackjack="true" odds="1:1"/>
    </settle>
  </play>
</variant>
