<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau>
    <titre>
      <titre-tableau>Autumn films</titre-tableau>
      <titre-col>TITLE</titre-col>
      <titre-col>TAKINGS</titre-col>
      <titre-col>OPENED</titre-col>
    </titre>
    <nb-col>3</nb-col>
    <contenu>
      <ligne><case>Low Water</case><case>$9,020</case><case>12 September 2031</case></ligne>
      <ligne><case>A Map of Rain</case><case>$15,730</case><case>7 November 2031</case></ligne>
    </contenu>
  </tableau>
</tableaux>
