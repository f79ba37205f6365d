<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau>
    <titre>
      <titre-tableau>Visitors by island and season (thousands)</titre-tableau>
      <titre-col>Region</titre-col>
      <titre-col>Island</titre-col>
      <titre-col>2030.Summer</titre-col>
      <titre-col>2030.Winter</titre-col>
      <titre-col>2030.Total</titre-col>
      <titre-col>2031.Summer</titre-col>
      <titre-col>2031.Winter</titre-col>
      <titre-col>2031.Total</titre-col>
    </titre>
    <nb-col>8</nb-col>
    <contenu>
      <ligne><case>North</case><case>Ansay</case><case>41.2</case><case>8.3</case><case>49.5</case><case>44.0</case><case>9.1^p</case><case>53.1</case></ligne>
      <ligne><case>North</case><case>Brough</case><case>18.6</case><case>2.4</case><case>21.0</case><case>19.9</case><case>2.6</case><case>22.5</case></ligne>
      <ligne><case>South</case><case>Corran</case><case>63.5</case><case>15.0</case><case>78.5</case><case>61.8</case><case>16.2</case><case>78.0</case></ligne>
      <ligne><case>South</case><case>Dunholm</case><case>5.7</case><case>..</case><case>5.7</case><case>6.4</case><case>0.9</case><case>7.3</case></ligne>
      <ligne><case>All islands</case><case>All islands</case><case>129.0</case><case>25.7</case><case>154.7</case><case>132.1</case><case>28.8</case><case>160.9</case></ligne>
    </contenu>
    <?note ^p Provisional.?>
    <?note Source: harbour passenger counts.?>
  </tableau>
</tableaux>
