<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau>
    <titre>
      <titre-tableau>Shop prices, May 2031</titre-tableau>
      <titre-col>Product</titre-col>
      <titre-col>Unit</titre-col>
      <titre-col>Price</titre-col>
    </titre>
    <nb-col>3</nb-col>
    <contenu>
      <ligne><case>Apples</case><case>1 kg</case><case>2.40</case></ligne>
      <ligne><case>Oat flakes</case><case>500 g</case><case>1.15</case></ligne>
      <ligne><case>Rye flour</case><case>1 kg</case><case>1.80</case></ligne>
    </contenu>
  </tableau>
</tableaux>
