<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau>
    <titre>
      <titre-tableau>Stock list</titre-tableau>
      <titre-col>Item</titre-col>
      <titre-col>Size</titre-col>
      <titre-col>Price</titre-col>
      <titre-col>In stock</titre-col>
      <titre-col>Due</titre-col>
      <titre-col>attribute_1</titre-col>
    </titre>
    <nb-col>6</nb-col>
    <contenu>
      <ligne><case>Small crate</case><case>30 x 20 cm</case><case>6.00 4.50</case><case></case><case></case><case>Crates</case></ligne>
      <ligne><case>Large crate</case><case>60 x 40 cm</case><case>9.00</case><case></case><case>9 June</case><case>Crates</case></ligne>
      <ligne><case>Tarpaulin</case><case>300 x 200 cm</case><case>14.00</case><case></case><case></case><case>Crates</case></ligne>
      <ligne><case>Gift card</case><case></case><case>25.00</case><case></case><case></case><case>Crates</case></ligne>
    </contenu>
  </tableau>
</tableaux>
