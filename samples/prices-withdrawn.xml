<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau>
    <titre>
      <titre-tableau>Shop prices, July 2031</titre-tableau>
      <titre-col>Product</titre-col>
      <titre-col>Unit</titre-col>
      <titre-col>Stock</titre-col>
    </titre>
    <nb-col>3</nb-col>
    <contenu>
      <ligne><case>Apples</case><case>1 kg</case><case>140</case></ligne>
      <ligne><case>Plums</case><case>500 g</case><case>65</case></ligne>
    </contenu>
  </tableau>
</tableaux>
