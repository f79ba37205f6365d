<?xml version="1.0" encoding="UTF-8"?>
<tableaux>
  <tableau>
    <titre>
      <titre-tableau>Consolidated Statements of Operations</titre-tableau>
      <titre-col>attribute_1</titre-col>
      <titre-col>Year ended December 31,.2031</titre-col>
      <titre-col>Year ended December 31,.2030</titre-col>
    </titre>
    <nb-col>3</nb-col>
    <contenu>
      <ligne><case>Revenue.Rope and cable</case><case>$1,840</case><case>$1,615</case></ligne>
      <ligne><case>Revenue.Rigging services</case><case>412</case><case>388</case></ligne>
      <ligne><case>Revenue.Total revenue</case><case>2,252</case><case>2,003</case></ligne>
      <ligne><case>Costs and expenses.Cost of sales</case><case>1,390</case><case>1,296</case></ligne>
      <ligne><case>Costs and expenses.Selling and administrative</case><case>455</case><case>431</case></ligne>
      <ligne><case>Costs and expenses.Restructuring^(1)</case><case>36</case><case>—</case></ligne>
      <ligne><case>Costs and expenses.Total costs and expenses</case><case>1,881</case><case>1,727</case></ligne>
      <ligne><case>Operating income</case><case>371</case><case>276</case></ligne>
      <ligne><case>Interest and taxes</case><case>(104)</case><case>(83)</case></ligne>
      <ligne><case>Net income</case><case>$267</case><case>$193</case></ligne>
      <ligne><case>Earnings per share</case><case>$2.14</case><case>$1.56</case></ligne>
    </contenu>
    <?note (in millions, except per share data)?>
    <?note (1) Closure of the Eastquay works.?>
  </tableau>
</tableaux>
