<?xml version="1.0" encoding="UTF-8"?>
<schedule title="Dealer's Choice" format="1">
  <description>Each dealer in turn names the game. Only those that seat everyone are offered.</description>
  <table seats="2-8" stack="200"/>
  <games order="choice">
    <game variant="limit-holdem"/>
    <game variant="deuces-wild"/>
    <game variant="baseball"/>
    <game variant="follow-the-queen"/>
    <game variant="chicago"/>
    <game variant="anaconda"/>
    <game variant="iron-cross"/>
    <game variant="stud-declare"/>
  </games>
</schedule>
