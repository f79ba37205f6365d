<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau>
    <titre>
      <titre-col>Farm</titre-col>
      <titre-col>Crop</titre-col>
      <titre-col>Tonnes</titre-col>
    </titre>
    <nb-col>3</nb-col>
    <contenu>
      <ligne><case>Alby</case><case>Barley</case><case>120</case></ligne>
      <ligne><case>Brill</case><case>Oats</case><case>85</case></ligne>
      <ligne><case>Corve</case><case>Rye</case><case>64</case></ligne>
    </contenu>
  </tableau>
</tableaux>
