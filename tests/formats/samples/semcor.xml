<contextfile concordance="brown">
<context filename="br-x01" paras="yes">
<p pnum="1">
<s snum="1">
<wf cmd="done" rdf="person" pos="NNP" lemma="person" wnsn="1" lexsn="1:03:00::" pn="person">Núñez</wf>
<wf cmd="done" pos="VB" lemma="play" wnsn="3;4" lexsn="2:36:00::;2:36:01::">played</wf>
<wf cmd="ignore" pos="DT">the</wf>
<wf cmd="done" pos="NN" lemma="organ" wnsn="0" lexsn="1:06:09::">organ</wf>
<punc>.</punc>
</s>
</p>
</context>
</contextfile>
