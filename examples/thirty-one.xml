<?xml version="1.0" encoding="UTF-8"?>
<variant title="Thirty-One" format="1">
  <description>Blackjack to 31, from three cards, with a bonus for making it exactly.</description>
  <deck copies="2"/>
  <points target="31">
    <value cards="J Q K" worth="10"/>
    <value cards="A" worth="11 1"/>
  </points>
  <play>
    <wager min="10" max="100"/>
    <deal to="players" up="3"/>
    <deal to="dealer" down="1" up="1"/>
    <turn>
      <hit/>
      <stand/>
    </turn>
    <dealer stands-on="27"/>
    <settle>
      <pay name="thirty-one" total="31" odds="3:2"/>
    </settle>
  </play>
</variant>
