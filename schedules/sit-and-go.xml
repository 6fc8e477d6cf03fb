<?xml version="1.0" encoding="UTF-8"?>
<schedule title="Sit and Go" format="1" tournament="true">
  <description>A no-limit hold'em tournament at one table. The blinds go up every ten rounds.</description>
  <table stack="1500"/>
  <games> <game variant="holdem"/> </games>
  <!-- For levels by the clock, write minutes="10" in place of rounds. -->
  <levels rounds="10" times="10 15 25 50 75 100 150 200"/>
</schedule>
