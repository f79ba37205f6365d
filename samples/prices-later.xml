<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau>
    <titre>
      <titre-tableau>Wholesale prices</titre-tableau>
      <titre-col>Product</titre-col>
      <titre-col>Unit</titre-col>
      <titre-col>Price</titre-col>
    </titre>
    <nb-col>3</nb-col>
    <contenu>
      <ligne><case>Apples</case><case>20 kg</case><case>31.00</case></ligne>
      <ligne><case>Rye flour</case><case>25 kg</case><case>29.50</case></ligne>
    </contenu>
  </tableau>
  <tableau>
    <titre>
      <titre-tableau>Shop prices, June 2031</titre-tableau>
      <titre-col>Product</titre-col>
      <titre-col>Price</titre-col>
      <titre-col>Origin</titre-col>
      <titre-col>Unit</titre-col>
    </titre>
    <nb-col>4</nb-col>
    <contenu>
      <ligne><case>Apples</case><case>2.60</case><case>Alby</case><case>1 kg</case></ligne>
      <ligne><case>Cherries</case><case>4.90</case><case>Corve</case><case>500 g</case></ligne>
    </contenu>
  </tableau>
</tableaux>
