<?xml version="1.0" encoding="UTF-8"?>
<variant title="Five-Card Draw" format="1">
  <description>Five cards down, and one chance to replace up to three.</description>
  <table seats="2-6" stack="200"/>
  <!-- At most four raises in a round, each of 1 to 50. -->
  <betting limit="no-limit" size="1" min-raise="1" max-raise="50" raises="4"/>
  <play>
    <ante amount="1"/>
    <deal to="players" down="5"/>
    <bet/>
    <!-- Add price="1" to charge for each new card. -->
    <draw max="3"/>
    <bet/>
    <showdown/>
  </play>
</variant>
