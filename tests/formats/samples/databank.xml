<?xml version="1.0" encoding="UTF-8"?>
<corpus>
<sentence id="1">
<lexical verb="sonar" sense="1"/>
<content>
  <phr rs="Tema" fs="Sujeto" cat="SN"><word>El</word></phr>
  <phr rs="Tema" fs="Sujeto" cat="SN"><word>órgano</word></phr>
  <word verb="true">sonó</word>
  <phr rs="Tema" fs="Sujeto" cat="SN"><word>.</word></phr>
</content>
</sentence>
<sentence id="2">
<lexical verb="abrir" sense="2"/>
<content>
  <phr rs="Tema" fs="Sujeto" cat="SN"><word>Los</word></phr>
  <phr rs="Tema" fs="Sujeto" cat="SN"><word>niños</word></phr>
  <word verb="true">abrieron</word>
  <phr rs="Tema" fs="Sujeto" cat="SN"><word>puertas</word></phr>
  <phr rs="Tema" fs="Sujeto" cat="SN"><word>.</word></phr>
</content>
</sentence>
</corpus>
