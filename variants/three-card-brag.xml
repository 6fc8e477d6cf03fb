<?xml version="1.0" encoding="UTF-8"?>
<variant title="Three-Card Brag" format="1">
  <description>Three cards each, and three threes beat everything. Play blind for half the price. When two are left, either may pay double to see the other, blind or not, and equal hands divide the pot.</description>
  <table seats="2-8" stack="500"/>
  <!-- A run beats a flush, and A-2-3 is the best run. -->
  <ranking size="3" categories="three-of-a-kind straight-flush straight flush pair high-card" wheel="top" best-trips="3"/>
  <play>
    <ante amount="1"/>
    <deal to="players" blind="3"/>
    <brag stake="1" max-stake="16" show-price="2"/>
    <showdown/>
  </play>
</variant>
