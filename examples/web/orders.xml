<?xml version="1.0" encoding="UTF-8"?>
<orders xmlns="urn:example:shop">
  <order id="1001" placed="2025-03-01">
    <customer>
      <name>Harbour Café</name>
      <zip>01067</zip>
    </customer>
    <line sku="TEA-01" quantity="2" price="4.50"/>
    <line sku="MUG-07" quantity="6" price="8.90"/>
  </order>
  <order id="1002" placed="2025-03-02">
    <customer>
      <name>Mill &amp; Wheel</name>
      <zip>20095</zip>
    </customer>
    <line sku="POT-02" quantity="1" price="24.00"/>
  </order>
</orders>
