<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau source="lots.html" index="1" part="1" line="1" kind="horizontal" find-rule="lots" validity-rule="declared" kind-rule="lots" header-rule="lots" title-rule="near-heading">
    <titre>
      <titre-tableau>Lots</titre-tableau>
      <titre-col>Farm</titre-col>
      <titre-col>Crop</titre-col>
      <titre-col>Tonnes</titre-col>
      <titre-col>Lot</titre-col>
    </titre>
    <nb-col>4</nb-col>
    <contenu>
      <ligne><case>Alby</case><case>Barley</case><case>120</case><case>0</case></ligne>
      <ligne><case>Corve</case><case>Rye</case><case>64</case><case>2</case></ligne>
    </contenu>
    <doubt>the lots may be sold</doubt>
    <heading>Valley</heading>
    <heading>Lots</heading>
  </tableau>
</tableaux>
