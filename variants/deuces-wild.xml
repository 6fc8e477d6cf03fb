<?xml version="1.0" encoding="UTF-8"?>
<variant title="Deuces-Wild Draw" format="1">
  <description>Fixed-limit five-card draw in which every two is wild. Five of a kind is the best hand.</description>
  <table seats="2-6" stack="200"/>
  <!-- Ranks or single cards: "Jh Js" would be the one-eyed jacks. -->
  <wild cards="2"/>
  <!-- Every bet is of one size. The later rounds override it. -->
  <betting limit="fixed" size="2" raises="4"/>
  <play>
    <ante amount="1"/>
    <deal to="players" down="5"/>
    <bet/>
    <!-- With no max, a player may replace every card. -->
    <draw/>
    <bet size="4"/>
    <showdown/>
  </play>
</variant>
