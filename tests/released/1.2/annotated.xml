<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau source="samples/harvest.html" index="2" part="1" line="6" kind="matrix" traits="concise" validity-rule="regular-grid" kind-rule="periods-over-numbers" header-rule="matrix" title-rule="bold-line">
    <titre>
      <titre-tableau>Harvest sales</titre-tableau>
      <titre-col>Crop</titre-col>
      <titre-col levels="[&quot;Year&quot;, &quot;2031&quot;]">Year.2031</titre-col>
      <titre-col levels="[&quot;Year&quot;, &quot;2030&quot;]">Year.2030</titre-col>
    </titre>
    <nb-col>3</nb-col>
    <contenu>
      <ligne levels="[&quot;Apples&quot;, &quot;Jonathan&quot;]" checksums="88a479fe 54d1eea3 f3bfec13"><case>Apples.Jonathan</case><case type="number" value="4210" unit="$" scale="1000" shown="unit" notes="[&quot;1&quot;]">$4,210</case><case type="number" value="3900" unit="$" scale="1000" shown="unit">$3,900</case></ligne>
      <ligne levels="[&quot;Apples&quot;, &quot;Winesap&quot;]" checksums="42466cea 8565f102 11413268"><case>Apples.Winesap</case><case type="number" value="-75" unit="$" scale="1000">(75)</case><case type="number" value="120" unit="$" scale="1000">120</case></ligne>
      <ligne checksums="2979aa14 39e8b5c5 8099a175"><case>Oats</case><case type="number" value="310" unit="$" scale="1000">310</case><case type="number" value="295" unit="$" scale="1000">295</case></ligne>
    </contenu>
    <note>(in thousands)</note>
  </tableau>
</tableaux>
