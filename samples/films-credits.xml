<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau>
    <titre>
      <titre-tableau>Credits</titre-tableau>
      <titre-col>Title</titre-col>
      <titre-col>Studio</titre-col>
      <titre-col>Country</titre-col>
      <titre-col>Minutes</titre-col>
    </titre>
    <nb-col>4</nb-col>
    <contenu>
      <ligne><case>Salt Road</case><case>Heron Pictures</case><case>Portugal</case><case>104</case></ligne>
      <ligne><case>Paper Kites</case><case>Northlight</case><case>Norway</case><case>88</case></ligne>
      <ligne><case>Low Water</case><case>Heron Pictures</case><case>Ireland</case><case>121</case></ligne>
    </contenu>
  </tableau>
</tableaux>
