<?xml version="1.0" encoding="UTF-8"?>
<article lng="es">
<sentence>
  <sn elliptic="yes"/>
  <sn arg="arg0" func="suj" tem="agt"><d lem="el" pos="da0ms0" wd="El"/></sn>
  <sn arg="arg0" func="suj" tem="agt"><n lem="órgano" pos="ncms000" sense="16:00000011+00000012" wd="órgano"/></sn>
  <sn arg="arg0" func="suj" tem="agt"><v lem="sonar" pos="vmis3s0" lexicalid="verb.sonar.1.default" lss="C31.unergative" wd="sonó"/></sn>
  <sn arg="arg0" func="suj" tem="agt"><f lem="." pos="fp" wd="."/></sn>
</sentence>
<sentence>
  <sn elliptic="yes"/>
  <sn arg="arg0" func="suj" tem="agt"><d lem="el" pos="da0mp0" wd="Los"/></sn>
  <sn arg="arg0" func="suj" tem="agt"><n lem="niño" pos="ncmp000" sense="16:cs1" wd="niños"/></sn>
  <sn arg="arg0" func="suj" tem="agt"><v lem="abrir" pos="vmis3p0" lexicalid="verb.abrir.2.passive" lss="A21.transitive" wd="abrieron"/></sn>
  <sn arg="arg0" func="suj" tem="agt"><n lem="puerta" pos="ncfp000" sense="16:00000013n" lexicalid="noun.puerta.1.default" originlexicalid="verb.portar.1.default" wd="puertas"/></sn>
  <sn arg="arg0" func="suj" tem="agt"><f lem="." pos="fp" wd="."/></sn>
</sentence>
</article>
