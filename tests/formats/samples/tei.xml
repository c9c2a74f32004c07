<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:id="crónica">
<teiHeader><fileDesc>
<titleStmt><title>Crónica</title></titleStmt>
<sourceDesc><bibl><date when="1999-05-01">1 de mayo</date></bibl></sourceDesc>
</fileDesc></teiHeader>
<text><body><div>
<note>Se abre la sesión.</note>
<u who="#a">
<seg>El <hi>ór</hi>gano <note>desafinado</note> sonó.</seg>
<vocal><desc>Rumores</desc></vocal>
<seg>Los niños <choice><sic>avrieron</sic><corr>abrieron</corr></choice> puer-
<lb break="no"/>tas.</seg>
</u>
</div></body></text>
</TEI>
