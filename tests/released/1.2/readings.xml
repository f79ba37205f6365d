<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau source="sailings.html" index="1" part="1" line="1" language="de" kind="horizontal" validity-rule="titles-over-records" kind-rule="unlike-columns" header-rule="plain-names" title-rule="caption">
    <titre>
      <titre-tableau>Fahrten</titre-tableau>
      <titre-col>Boot</titre-col>
      <titre-col>Abfahrt</titre-col>
      <titre-col>Dauer</titre-col>
      <titre-col>Preis</titre-col>
    </titre>
    <nb-col>4</nb-col>
    <contenu>
      <ligne checksums="0279d398 bb9aa3a3 3c62f49d 068dd19f"><case>Jolle</case><case type="datetime" value="2031-05-04T18:45:00">2031-05-04 18:45</case><case type="duration" value="PT1H20M0S">1 h 20 min</case><case type="number" value="1234" unit="€" shown="unit">1.234 €</case></ligne>
      <ligne checksums="f44b4c06 cd4ff65e 3784c512 9fc7e8f7"><case>Kutter</case><case type="datetime" value="2031-05-05T06:10:00">2031-05-05 06:10</case><case type="duration" value="PT2H5M0S">2 h 5 min</case><case type="number" value="85.50" unit="€" shown="unit">85,50 €</case></ligne>
      <ligne role="total" checksums="03eece5a 00000000 00000000 21b57ea3"><case>Total</case><case></case><case></case><case type="number" value="1319.50" unit="€" shown="unit">1.319,50 €</case></ligne>
    </contenu>
  </tableau>
</tableaux>
