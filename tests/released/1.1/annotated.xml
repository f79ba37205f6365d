<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau source="samples/harvest.html" index="2" part="1" line="6" kind="matrix" traits="concise" validity-rule="regular-grid" kind-rule="periods-over-numbers" header-rule="words-over-numbers" title-rule="bold-line">
    <titre>
      <titre-tableau>Harvest sales</titre-tableau>
      <titre-col>Crop</titre-col>
      <titre-col levels="[&quot;Year&quot;, &quot;2031&quot;]">Year.2031</titre-col>
      <titre-col levels="[&quot;Year&quot;, &quot;2030&quot;]">Year.2030</titre-col>
    </titre>
    <nb-col>3</nb-col>
    <contenu>
      <ligne levels="[&quot;Apples&quot;, &quot;Jonathan&quot;]"><case>Apples.Jonathan</case><case>$4,210</case><case>$3,900</case></ligne>
      <ligne levels="[&quot;Apples&quot;, &quot;Winesap&quot;]"><case>Apples.Winesap</case><case>(75)</case><case>120</case></ligne>
      <ligne><case>Oats</case><case>310</case><case>295</case></ligne>
    </contenu>
    <note>(in thousands)</note>
  </tableau>
</tableaux>
