<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="1">
<general>
<mode>real</mode><gametype>Holdem NL €0.10/€0.20</gametype><tablename>Pier, 5</tablename>
<currency>USD</currency><nickname>b&amp;o</nickname>
</general>
<game gamecode="901">
<general><startdate>01-07-2024 10:00:00</startdate><players>
<player seat="1" name="ana" chips="€20" dealer="0" win="€0" bet="€0.10"/>
<player seat="2" name="" chips="€0" dealer="0" win="€0" bet="€0"/>
<player seat="3" name="b&amp;o" chips="€20" dealer="0" win="€2.25" bet="€1.60"/>
<player seat="5" name="cy" chips="€20" dealer="1" win="€0" bet="€0.60"/>
<player seat="6" name="dee" chips="€20" dealer="0" win="€0" bet="€0"/>
</players></general>
<round no="0">
<action no="1" player="ana" type="1" sum="€0.10"/>
<action no="2" player="b&amp;o" type="2" sum="€0.20"/>
</round>
<round no="1">
<cards type="Pocket" player="ana">X X</cards><action no="4" player="ana" type="0" sum="€0"/>
<cards type="Pocket" player="b&amp;o">H10 SA</cards>
<action no="5" player="b&amp;o" type="3" sum="€0.40"/>
<cards type="Pocket" player="cy">X X</cards><action no="3" player="cy" type="23" sum="€0.60"/>
</round>
<round no="2">
<cards type="Flop" player="">D2 C7 S9</cards>
<action no="6" player="b&amp;o" type="5" sum="€1"/>
<action no="7" player="cy" type="0" sum="€0"/>
</round>
</game>
</session>
