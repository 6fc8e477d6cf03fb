<?xml version="1.0" encoding="UTF-8"?>
<variant title="House Blackjack" format="1">
  <description>An endless deck, hit or stand, and a dealer who draws below 17.</description>
  <table seats="1-7" stack="1000"/>
  <!-- Every draw is independent. Use a number, such as copies="6", for a shoe. -->
  <deck copies="unlimited"/>
  <!-- A numeral is worth its number. Two worths are alternatives: the ace is 11, or 1 to avoid a bust. -->
  <points target="21">
    <value name="pictures" cards="J Q K" worth="10"/>
    <value name="ace" cards="A" worth="11 1"/>
  </points>
  <!-- One round, from top to bottom. -->
  <play>
    <wager min="10" max="500"/>
    <deal to="players" up="2"/>
    <deal to="dealer" down="1" up="1"/>
    <!-- A dealer blackjack ends the round here. -->
    <peek/>
    <!-- The actions allowed. Add <double/>, <split/> or <surrender/>. -->
    <turn>
      <hit/>
      <stand/>
    </turn>
    <dealer stands-on="17" hits-soft="false"/>
    <!-- A bust has already lost, and equal totals push. -->
    <settle blackjack-pays="3:2"/>
  </play>
</variant>
