"""The encoders behind `knowledge` and `auto`, and their parameters."""

from __future__ import annotations

from pathlib import Path

from vsdb.api.base import Api
from vsdb.queries import sql
from vsdb.result import Result
from vsdb.suffixes import writing


class EncodersApi(Api):
    def encode_examples(self, *, encoder: str | None = None, sentence_encoder: str | None = None) -> Result:
        """Encode every labelled occurrence now, which `auto` would otherwise do as it meets their words.

        The vectors go to the user's cache, and serve every database. Returns a row a corpus.
        """
        from vsdb.wsd.methods.auto.encoder_pair import Encoders
        from vsdb.wsd.methods.auto.material import encode_instances

        encode_instances(self.store, Encoders().replaced(encoder, sentence_encoder))
        return self.store.query(sql("count_labelled"))

    def train_parameters(
        self,
        path: str | Path,
        *,
        english: str = "semcor",
        ancora: str = "ancora",
        encoder: str | None = None,
        sentence_encoder: str | None = None,
    ) -> None:
        """Learn the parameters of `knowledge` and `auto` anew, and write them for their setting `parameters`.

        `english` is a corpus labelled with WordNet's senses, and `ancora` the name that AnCora was loaded under.
        """
        from vsdb.wsd.methods.auto.encoder_pair import Encoders
        from vsdb.wsd.methods.auto.training.fitting import train
        from vsdb.wsd.methods.auto.training.sources import Sources

        with writing(path, "parameters") as draft:
            train(Sources(self.store, english, ancora), Encoders().replaced(encoder, sentence_encoder)).save(
                draft
            )
