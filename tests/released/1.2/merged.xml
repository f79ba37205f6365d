<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau>
    <titre>
      <titre-col>Farm</titre-col>
      <titre-col>Crop</titre-col>
      <titre-col>Tonnes</titre-col>
      <titre-col>source</titre-col>
    </titre>
    <nb-col>4</nb-col>
    <contenu>
      <ligne><case>Alby</case><case>Barley</case><case>120</case><case>north.html</case></ligne>
      <ligne><case>Brill</case><case>Oats</case><case>85</case><case>north.html</case></ligne>
      <ligne><case>Corve</case><case>Rye</case><case>64</case><case>north.html</case></ligne>
      <ligne><case>Dunn</case><case>Rye</case><case>12</case><case>south.html</case></ligne>
      <ligne><case>Eyre</case><case>Oats</case><case>40</case><case>south.html</case></ligne>
      <ligne><case>Holt</case><case>Barley</case><case>7</case><case>south.html</case></ligne>
    </contenu>
    <?merged {"added": {"source": "source"}}?>
    <?member {"source": "north.html", "rows": 3, "columns": [0, 1, 2], "table": 1, "part": 1, "kind": "horizontal", "title": "", "headings": [], "language": ""}?>
    <?member {"source": "south.html", "rows": 3, "columns": [0, 1, 2], "table": 1, "part": 1, "kind": "horizontal", "title": "", "headings": [], "language": ""}?>
  </tableau>
</tableaux>
