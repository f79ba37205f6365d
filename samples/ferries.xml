<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau>
    <titre>
      <titre-tableau>Plan your trip</titre-tableau>
      <titre-col>Route</titre-col>
      <titre-col>Adult</titre-col>
      <titre-col>Child</titre-col>
    </titre>
    <nb-col>3</nb-col>
    <contenu>
      <ligne><case>Northern isles.Ansay</case><case>12.50</case><case>6.00</case></ligne>
      <ligne><case>Northern isles.Brough</case><case>14.00</case><case>7.00</case></ligne>
      <ligne><case>Corran</case><case>8.00</case><case>4.00</case></ligne>
      <ligne><case>Booking fee</case><case>1.50</case><case>0.50</case></ligne>
    </contenu>
    <?note Note: bicycles travel free.?>
  </tableau>
</tableaux>
