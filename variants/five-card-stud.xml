<?xml version="1.0" encoding="UTF-8"?>
<variant title="Five-Card Stud" format="1">
  <description>One card down and four up. The lowest card brings it in; after that the best hand showing opens.</description>
  <table seats="2-9" stack="200"/>
  <!-- Defaults for every <bet>; a bet may override any of them. -->
  <betting limit="fixed" size="4" raises="4" opener="best-hand"/>
  <play>
    <ante amount="1"/>
    <deal to="players" down="1" up="1"/>
    <!-- The opener posts the bring-in or raises to the full size. -->
    <bet opener="lowest-card" bring-in="2"/>
    <deal to="players" burn="1" up="1"/>
    <bet/>
    <deal to="players" burn="1" up="1"/>
    <bet size="8"/>
    <deal to="players" burn="1" up="1"/>
    <bet size="8"/>
    <showdown/>
  </play>
</variant>
