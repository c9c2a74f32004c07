"""The rows that `--explain` shows for the knowledge-based methods."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from vsdb.wsd.task import Answer, Target

Evidence = dict[str, str]
Vote = Mapping[str, Sequence[str]]  # sense -> the words that caused it


def evidence(source: str, senses: Iterable[str], detail: str) -> Evidence:
    return {"source": source, "sense": " ".join(sorted(senses)), "detail": detail}


def vote_evidence(source: str, vote: Mapping[str, Sequence[str]], label: str) -> Iterator[Evidence]:
    """A row for each sense of a vote, with the words that caused it."""
    if not any(vote.values()):
        yield evidence(
            source, (), f"{label}: " + ("no word tells the senses apart" if vote else "no response")
        )
        return
    for sense, words in vote.items():
        yield evidence(source, [sense], f"{label}: {', '.join(words)}")


def settled(target: Target, explain: bool) -> Answer:
    """The answer for a word with one sense, or with none."""
    senses = tuple(sense.sense for sense in target.candidates)
    detail = "its only sense" if senses else "the lexicon lacks this word"
    return Answer(senses, evidence=[evidence("lexicon", senses, detail)] if explain else [])
