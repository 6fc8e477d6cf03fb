<?xml version="1.0" encoding="UTF-8"?>
<variant title="Six-Deck Casino Blackjack" format="1">
  <description>Double any two cards, split to four hands, insurance and late surrender.</description>
  <table seats="1-7" stack="1000"/>
  <!-- The shoe is shuffled once three quarters of it are dealt. -->
  <deck copies="6" penetration="0.75"/>
  <points target="21">
    <value name="pictures" cards="J Q K" worth="10"/>
    <value name="ace" cards="A" worth="11 1"/>
  </points>
  <play>
    <wager min="5" max="500"/>
    <deal to="players" up="1"/>
    <deal to="dealer" up="1"/>
    <deal to="players" up="1"/>
    <deal to="dealer" down="1"/>
    <insurance pays="2:1"/>
    <peek/>
    <turn>
      <hit/>
      <stand/>
      <double/>
      <!-- The first split that fits applies: aces split once, and get one card each. -->
      <split name="aces" holding="A A" hands="2" one-card="true"/>
      <split name="pairs" hands="4"/>
      <!-- After the peek, so it is a late surrender. -->
      <surrender/>
    </turn>
    <dealer stands-on="17" hits-soft="false"/>
    <settle blackjack-pays="3:2"/>
  </play>
</variant>
