<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau>
    <titre>
      <titre-tableau>Berths</titre-tableau>
      <titre-col>Berth</titre-col>
      <titre-col>Boat</titre-col>
      <titre-col>Fee</titre-col>
    </titre>
    <nb-col>3</nb-col>
    <contenu>
      <ligne><case>North quay</case><case>Curlew</case><case>120</case></ligne>
      <ligne><case>South quay</case><case>Dunlin</case><case>85</case></ligne>
      <ligne><case>Slipway</case><case>Knot</case><case>64</case></ligne>
    </contenu>
  </tableau>
</tableaux>
