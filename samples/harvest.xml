<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau>
    <titre>
      <titre-tableau>Harvest sales</titre-tableau>
      <titre-col>Crop</titre-col>
      <titre-col>Year.2031</titre-col>
      <titre-col>Year.2030</titre-col>
    </titre>
    <nb-col>3</nb-col>
    <contenu>
      <ligne><case>Apples.Jonathan</case><case>$4,210</case><case>$3,900</case></ligne>
      <ligne><case>Apples.Winesap</case><case>(75)</case><case>120</case></ligne>
      <ligne><case>Oats</case><case>310</case><case>295</case></ligne>
    </contenu>
    <?note (in thousands)?>
  </tableau>
</tableaux>
