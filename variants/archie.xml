<?xml version="1.0" encoding="UTF-8"?>
<variant title="Archie" format="1">
  <description>Triple draw, high and low. A high hand needs a pair of nines, and a low hand an eight. If nobody has either, those who are left divide the pot.</description>
  <table seats="2-6" stack="200"/>
  <betting limit="fixed" size="2" raises="4"/>
  <play>
    <blinds amounts="1 2"/>
    <deal to="players" down="5"/>
    <bet raises="3"/> <!-- The big blind is the first of four bets. -->
    <draw/> <bet/>
    <draw/> <bet size="4"/>
    <draw/> <bet size="4"/>
    <showdown>
      <!-- Some rooms ask only for a pair of sixes. -->
      <share ranking="high" qualifier="pair 9"/>
      <share ranking="ace-to-five" qualifier="8"/>
    </showdown>
  </play>
</variant>
