<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau>
    <titre>
      <titre-tableau>Spring films</titre-tableau>
      <titre-col>Title</titre-col>
      <titre-col>Opened</titre-col>
      <titre-col>Takings</titre-col>
    </titre>
    <nb-col>3</nb-col>
    <contenu>
      <ligne><case>Salt Road</case><case>4 March 2031</case><case>$12,400</case></ligne>
      <ligne><case>The Ninth Lock</case><case>18 April 2031</case><case>$8,150</case></ligne>
      <ligne><case>Paper Kites</case><case>2 May 2031</case><case>—</case></ligne>
    </contenu>
  </tableau>
</tableaux>
