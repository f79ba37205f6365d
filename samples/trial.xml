<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau>
    <titre>
      <titre-tableau>Table 2. Growth and losses after two seasons</titre-tableau>
      <titre-col>Outcome</titre-col>
      <titre-col>Mulch (n = 120)</titre-col>
      <titre-col>Control (n = 120)</titre-col>
      <titre-col>p value</titre-col>
    </titre>
    <nb-col>4</nb-col>
    <contenu>
      <ligne><case>Growth.Shoot length (cm)</case><case>58.4 ± 5.5</case><case>49.1 ± 6.2</case><case>&lt;0.001</case></ligne>
      <ligne><case>Growth.Stem diameter (mm)^a</case><case>21.7 ± 2.3</case><case>20.9 ± 2.6</case><case>0.012</case></ligne>
      <ligne><case>Trees lost, n (%).Drought</case><case>3 (2.5)</case><case>15 (12.5)</case><case>0.003</case></ligne>
      <ligne><case>Trees lost, n (%).Canker</case><case>6 (5.0)</case><case>9 (7.5)</case><case>0.424</case></ligne>
      <ligne><case>Trees lost, n (%).Voles</case><case>6 (5.0)</case><case>3 (2.5)</case><case>0.499</case></ligne>
    </contenu>
    <?note Values are mean ± SD unless stated otherwise.?>
    <?note ^a Measured 20 cm above the graft.?>
  </tableau>
</tableaux>
