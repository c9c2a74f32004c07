<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="es">
<text id="d0">
<sentence id="d0.s1">
  <wf lemma="el" pos="DET">El</wf>
  <wf lemma="órgano" pos="NOUN">órgano</wf>
  <instance id="d0.sonar" lemma="sonar" pos="VERB">sonó</instance>
  <wf lemma="." pos=".">.</wf>
</sentence>
<sentence id="d0.s2">
  <wf lemma="el" pos="DET">Los</wf>
  <wf lemma="niño" pos="NOUN">niños</wf>
  <instance id="d0.abrir" lemma="abrir" pos="VERB">abrieron</instance>
  <wf lemma="puerta" pos="NOUN">puertas</wf>
  <wf lemma="." pos=".">.</wf>
</sentence>
</text>
</corpus>
