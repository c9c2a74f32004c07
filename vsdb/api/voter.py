"""The experiments and stored settings of the voter of Nica et al."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from vsdb.api.base import Api
from vsdb.arguments import several
from vsdb.errors import VsdbError, unknown
from vsdb.languages.tagsets import CONTENT
from vsdb.result import Result

if TYPE_CHECKING:
    from vsdb.evaluation.experiment import Experiment
    from vsdb.wsd.methods.voter.method import Voter

FAMILIES = ("basic", "verb", "user", "dependency")


class VoterApi(Api):
    def voter_tables(
        self,
        corpus: str,
        pos: str = "NOUN",
        lexicon: str | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> Result:
        """Tables 2, 3 and 4 of Nica et al. on a labelled corpus, beside the published figures.

        `all` is measured on the ambiguous words, and `mapped` on those whose correct sense has a synset.
        `settings` are the voter's.
        """
        from vsdb.evaluation.voter_tables import paper_tables

        voter = _voter(settings)
        return paper_tables(self._experiment(corpus, pos, lexicon), voter)

    def one_sense_per_pattern(self, corpus: str, pos: str = "NOUN", family: str | None = "basic") -> Result:
        """How often a repeated pattern keeps one sense in a labelled corpus, and would by chance.

        `family` None takes patterns of every family.
        """
        from vsdb.corpora import find

        if family not in (None, *FAMILIES):
            raise unknown("family of pattern", family, FAMILIES)
        with self.store.hold():
            find(self.store, corpus)
            if not self.store.scalar("SELECT count(*) FROM _labelled(?)", [corpus]):
                raise VsdbError(
                    f"{corpus} has no sense labels. Load it with its --key, or name another corpus."
                )
        return self.store.query(
            "FROM one_sense_per_pattern(?, pos := ?, family := ?)", [corpus, _pos(pos), family]
        )

    def tag_patterns(
        self,
        corpus: str,
        words: Sequence[str] = (),
        pos: str = "NOUN",
        labels: bool = False,
        lexicon: str | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> Result:
        """Store the sense of each pattern of a corpus in `tagged_patterns`, and return what is stored for it.

        The voter decides, with its `settings`; or, with `labels`, the corpus's own labels do. Earlier rows
        for the same words are replaced.
        """
        from vsdb.languages import headword
        from vsdb.queries import sql
        from vsdb.wsd.methods.voter.pattern_tagging import tag_by_labels, tag_by_voter

        headwords = [headword(word) for word in several(words)]
        if not labels:
            tag_by_voter(self.store, corpus, _pos(pos), headwords, lexicon, _voter(settings))
        elif lexicon or settings:
            raise VsdbError("--labels takes the senses from the corpus, so leave out --lexicon and --set.")
        else:
            tag_by_labels(self.store, corpus, _pos(pos), headwords)
        return self.store.query(sql("count_tagged_patterns"), [corpus])

    def heuristic_order(self) -> Result:
        """The voter's heuristics, most precise first."""
        from vsdb.wsd.methods.voter.order import describe_order

        return describe_order(self.store)

    def set_heuristic_order(self, heuristics: Sequence[str] = ()) -> Result:
        """Store which heuristics are the most precise. The others follow as in the paper's Table 2."""
        from vsdb.wsd.methods.voter.combination import heuristics_named
        from vsdb.wsd.methods.voter.order import store_order

        store_order(self.store, dict.fromkeys(heuristics_named(heuristics)))
        return self.heuristic_order()

    def measure_heuristic_order(self, corpus: str, pos: str = "NOUN", lexicon: str | None = None) -> Result:
        """Store the order of precision that the heuristics have on a labelled corpus."""
        from vsdb.evaluation.voter_tables import heuristic_precisions
        from vsdb.wsd.methods.voter.order import store_order

        store_order(self.store, heuristic_precisions(self._experiment(corpus, pos, lexicon)), corpus)
        return self.heuristic_order()

    def _experiment(self, corpus: str, pos: str, lexicon: str | None) -> Experiment:
        from vsdb.evaluation.experiment import prepare
        from vsdb.evaluation.protocol import Protocol

        return prepare(self.store, corpus, Protocol(pos=_pos(pos), lexicon=lexicon, split="none"))


def _voter(settings: Mapping[str, Any] | None) -> Voter:
    from vsdb.wsd.methods.voter.method import Voter
    from vsdb.wsd.registry import method

    voter = method("voter", **(settings or {}))
    assert isinstance(voter, Voter)
    return voter


def _pos(pos: str) -> str:
    if pos.upper() not in CONTENT:
        raise unknown("part of speech", pos, CONTENT)
    return pos.upper()
