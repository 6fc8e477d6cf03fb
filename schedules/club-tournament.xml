<?xml version="1.0" encoding="UTF-8"?>
<schedule title="Club Tournament" format="1" tournament="true" late-entry="4" re-entries="1">
  <description>A no-limit hold'em tournament for an evening, with prizes, late entry and one re-entry.</description>
  <table stack="5000"/>
  <games> <game variant="holdem"/> </games>
  <!-- A level may give its own minutes. For levels by the hand, write rounds="10" in place of minutes. -->
  <levels minutes="15">
    <level blinds="25 50"/>
    <level blinds="50 100"/>
    <level blinds="75 150"/>
    <level blinds="100 200" ante="25"/>
    <level blinds="150 300" ante="25"/>
    <level blinds="200 400" ante="50"/>
    <level blinds="300 600" ante="75"/>
    <level blinds="400 800" ante="100"/>
    <level blinds="600 1200" ante="200"/>
    <level blinds="1000 2000" ante="300"/>
  </levels>
  <prizes buy-in="20" shares="50 30 20"/>
</schedule>
