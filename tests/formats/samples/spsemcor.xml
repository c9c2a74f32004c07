<?xml version="1.0" encoding="UTF-8"?>
<corpus>
<s id="1" lema_verbo="sonar" sentido="1" verbo="3">
  <w id="0"/>
  <w id="1" id_sensem="1" forma="El" lema="el" etiqueta="DA0MS0"/>
  <w id="2" id_sensem="2" forma="órgano" lema="órgano" etiqueta="NCMS000"/>
  <w id="3" id_sensem="3" forma="sonó" lema="sonar" etiqueta="VMIS3S0"/>
  <w id="4" id_sensem="4" forma="." lema="." etiqueta="Fp"/>
</s>
<s id="2" lema_verbo="abrir" sentido="2" verbo="4">
  <w id="0"/>
  <w id="1" id_sensem="1" forma="Los" lema="el" etiqueta="DA0MP0"/>
  <w id="2" id_sensem="2" forma="niños" lema="niño" etiqueta="NCMP000"/>
  <w id="3" id_sensem="3" forma="abrieron" lema="abrir" etiqueta="VMIS3P0"/>
  <w id="4" id_sensem="4" forma="puertas" lema="puerta" etiqueta="NCFP000"/>
  <w id="5" id_sensem="5" forma="." lema="." etiqueta="Fp"/>
</s>
</corpus>
