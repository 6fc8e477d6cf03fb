<?xml version="1.0" encoding="UTF-8"?>
<variant title="Spanish Blackjack" format="1">
  <description>Six decks with no ten-spots. A player's 21 always wins, and some pay a bonus unless doubled.</description>
  <table seats="1-7" stack="1000"/>
  <deck copies="6" ranks="2 3 4 5 6 7 8 9 J Q K A" penetration="0.75"/>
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
      <hit/> <stand/> <double count="2+"/> <split hands="4"/> <surrender name="late"/>
      <!-- Half of a doubled stake is the first wager. -->
      <surrender name="rescue" doubled="true"/>
    </turn>
    <dealer stands-on="17" hits-soft="false"/>
    <settle blackjack-pays="3:2">
      <pay name="blackjack" blackjack="true" odds="3:2"/>
      <pay name="doubled 21" total="21" doubled="true" odds="1:1"/>
      <pay total="21" count="7+" odds="3:1"/> <pay total="21" count="6" odds="2:1"/> <pay total="21" count="5" odds="3:2"/>
      <pay holding="6 7 8" suit="s" odds="3:1"/> <pay holding="6 7 8" suited="true" odds="2:1"/> <pay holding="6 7 8" odds="3:2"/>
      <pay holding="7 7 7" suit="s" odds="3:1"/> <pay holding="7 7 7" suited="true" odds="2:1"/> <pay holding="7 7 7" odds="3:2"/>
      <pay name="21" total="21" odds="1:1"/>
    </settle>
  </play>
</variant>
