<?xml version="1.0" encoding="UTF-8"?>
<schedule title="H.O.R.S.E." format="1">
  <description>An orbit each of hold'em, Omaha hi-lo, razz, stud and stud hi-lo, all at fixed limits of 4 and 8.</description>
  <table stack="400"/>
  <games order="rotation" orbits="1">
    <!-- These two files bet 2 and 4. -->
    <game variant="limit-holdem" times="2"/>
    <game variant="omaha-hi-lo" times="2"/>
    <game variant="razz"/>
    <game variant="seven-card-stud"/>
    <game variant="seven-card-stud-hi-lo"/>
  </games>
</schedule>
