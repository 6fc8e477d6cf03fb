<?xml version="1.0" encoding="UTF-8"?>
<variant title="Pontoon" format="1">
  <description>British casino pontoon: both dealer cards are down, the dealer wins ties, and a pontoon or five cards pay 2:1.</description>
  <table seats="1-7" stack="1000"/>
  <deck copies="8" penetration="0.75"/>
  <points target="21">
    <value name="pictures" cards="J Q K" worth="10"/>
    <value name="ace" cards="A" worth="11 1"/>
  </points>
  <play>
    <wager min="10" max="500"/>
    <deal to="players" up="2"/>
    <deal to="dealer" down="2"/>
    <peek/>
    <turn>
      <!-- An action may appear twice, and is allowed when either applies. -->
      <hit/> <hit doubled="true"/>
      <stand total="15+"/> <stand count="5+"/>
      <double count="2-4"/>
      <split pair="true" hands="3"/>
    </turn>
    <dealer stands-on="17" hits-soft="true" max-cards="5"/>
    <settle ties="dealer">
      <pay name="dealer pontoon" dealer-blackjack="true" odds="lose"/>
      <pay name="pontoon" total="21" count="2" odds="2:1"/>
      <pay name="dealer five-card trick" dealer-count="5+" dealer-total="0-21" odds="lose"/>
      <pay name="five-card trick" count="5+" odds="2:1"/>
    </settle>
  </play>
</variant>
