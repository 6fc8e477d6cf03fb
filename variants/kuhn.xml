<?xml version="1.0" encoding="UTF-8"?>
<variant title="Kuhn Poker" format="1">
  <description>The smallest poker, from game theory: three cards, one each, and one bet.</description>
  <table seats="2" stack="100"/>
  <!-- One suit makes a deck of three cards. -->
  <deck ranks="J Q K">
    <suit name="spades" letter="s" symbol="♠"/>
  </deck>
  <ranking name="one-card" size="1" categories="high-card"/>
  <!-- An opening bet counts as a raise. -->
  <betting limit="fixed" size="1" raises="1"/>
  <play>
    <ante amount="1"/>
    <deal to="players" down="1"/>
    <bet/>
    <showdown>
      <share ranking="one-card"/>
    </showdown>
  </play>
</variant>
