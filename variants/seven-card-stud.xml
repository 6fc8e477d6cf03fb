<?xml version="1.0" encoding="UTF-8"?>
<variant title="Seven-Card Stud" format="1">
  <description>Two cards down, four up and one down. If eight players run the deck short, the last card is shared.</description>
  <table seats="2-8" stack="200"/>
  <!-- Up cards are judged by the ranking of the first share. -->
  <betting limit="fixed" size="4" raises="4" opener="best-hand"/>
  <play>
    <ante amount="1"/>
    <deal to="players" down="2" up="1"/>
    <!-- The opener posts the bring-in or raises to the full size. -->
    <bet opener="lowest-card" bring-in="2"/>
    <deal to="players" burn="1" up="1"/>
    <bet/>
    <deal to="players" burn="1" up="1"/>
    <bet size="8"/>
    <deal to="players" burn="1" up="1"/>
    <bet size="8"/>
    <deal to="players" burn="1" down="1" if-short="share"/>
    <bet size="8"/>
    <showdown/>
  </play>
</variant>
