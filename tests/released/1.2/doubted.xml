<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau source="lots.html" index="1" part="1" line="2" kind="horizontal" find-rule="lots" validity-rule="declared" kind-rule="lots" header-rule="lots" title-rule="near-heading">
    <titre>
      <titre-tableau>Lots</titre-tableau>
      <titre-col>Farm</titre-col>
      <titre-col>Crop</titre-col>
      <titre-col>Tonnes</titre-col>
      <titre-col>Lot</titre-col>
    </titre>
    <nb-col>4</nb-col>
    <contenu>
      <ligne checksums="3d3312bd e6a85810 11413268 f4dbdf21"><case>Alby</case><case>Barley</case><case type="number" value="120">120</case><case>0</case></ligne>
      <ligne checksums="a9fcc548 535c74a4 e971773f 1ad5be0d"><case>Corve</case><case>Rye</case><case type="number" value="64">64</case><case>2</case></ligne>
    </contenu>
    <doubt>the lots may be sold</doubt>
    <heading>Valley</heading>
    <heading>Lots</heading>
    <?columns {"tidy": false, "types": ["", "", "", "text"], "roles": ["", "", "", ""], "levels": [["Farm"], ["Crop"], ["Tonnes"], ["Lot"]]}?>
  </tableau>
</tableaux>
