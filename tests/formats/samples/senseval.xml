<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="sp">
<lexelt item="órgano.n">
<instance id="órgano.n.1" docsrc="crónica">
<context>
El <head>órgano</head> sonó.
</context>
</instance>
</lexelt>
<lexelt item="abrir.v">
<instance id="abrir.v.1">
<context>
Los niños <head>abrieron</head> puertas.
</context>
</instance>
</lexelt>
</corpus>
