<?xml version="1.0" encoding="UTF-8"?>
<variant title="Leduc Hold'em" format="1">
  <description>A research game of six cards: one each and one on the board. A pair beats a high card.</description>
  <table seats="2" stack="100"/>
  <deck ranks="J Q K">
    <suit name="hearts" letter="h" symbol="♥" color="red"/>
    <suit name="spades" letter="s" symbol="♠"/>
  </deck>
  <!-- Categories that are left out do not count. -->
  <ranking name="two-card" size="2" categories="pair high-card"/>
  <betting limit="fixed" size="2" raises="2"/>
  <play>
    <ante amount="1"/>
    <deal to="players" down="1"/>
    <bet/>
    <deal name="flop" to="board" up="1"/>
    <bet size="4"/>
    <showdown>
      <share ranking="two-card"/>
    </showdown>
  </play>
</variant>
