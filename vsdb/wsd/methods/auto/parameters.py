"""What `vsdb encoder train` learns, and the file that holds it."""

from __future__ import annotations

import json
import zipfile
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from vsdb.errors import VsdbError
from vsdb.files import replacing
from vsdb.store import Store
from vsdb.wsd.methods.auto.descriptions import Excerpt, gloss_sample
from vsdb.wsd.methods.auto.encoder_pair import Encoders
from vsdb.wsd.methods.auto.space import Projection, Space

SHIPPED = Path(__file__).with_name("parameters.npz")
OTHERS = "others"  # among the kinds of lexicon, the fields of `OthersWeights`
UNTRAINED = "untrained"  # the weights for a space without projections
Weights = dict[str, dict[str, float]]  # kind of lexicon -> name of evidence -> weight
# The weights of a word's own model. A wordnet's fine senses leave more to a labeller's conventions.
TRAINED = {"dictionary": "trained, coarse", "wordnet": "trained, fine", "english": "trained, fine"}
_PROJECTIONS = ("occurrence_projection", "definition_projection")


@dataclass(frozen=True)
class Learned:
    """A space and weights for each method, and weights that suit any encoders."""

    spaces: dict[str, Space]
    weights: dict[str, Weights]
    learned_from: dict[str, Any]

    def for_method(self, store: Store, method: str, encoders: Encoders) -> tuple[Space, Weights]:
        """The method's space and weights; with other encoders, a space standardised on the store's glosses."""
        if self.spaces[method].encoders == encoders:
            return self.spaces[method], self.weights[method]
        sample: tuple[list[Excerpt], list[Excerpt]] = store.cached(
            "gloss sample", lambda: gloss_sample(store)
        )
        space = store.cached(("space", encoders), lambda: Space.estimate(encoders, *sample))
        return space, self.weights[UNTRAINED]

    def save(self, path: Path) -> None:
        """Write a NumPy archive. Projections are rounded to 8 bits."""
        space = next(iter(self.spaces.values()))
        header = {
            "encoders": vars(space.encoders),
            "weights": self.weights,
            "learned_from": self.learned_from,
        }
        arrays: dict[str, Any] = {"scale": space.scale, "definition_offset": space.definition_offset}
        arrays |= {f"mean {lang}": mean for lang, mean in space.means.items()}
        for method, own in self.spaces.items():
            for name in _PROJECTIONS:
                for part, matrix in getattr(own, name)._asdict().items():
                    step = arrays[f"{method} {name} {part} step"] = np.abs(matrix).max() / 127 or 1.0
                    arrays[f"{method} {name} {part}"] = np.rint(matrix / step).astype(np.int8)
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez_compressed(file, header=json.dumps(header | {"methods": list(self.spaces)}), **arrays)


def read_parameters(path: str | Path | None = None) -> Learned:
    """The parameters in a file; by default, those that come with vsdb."""
    path = Path(path or SHIPPED)
    try:
        return _read(path, path.stat().st_mtime_ns)
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise VsdbError(f"{path} is not a file that `vsdb encoder train` wrote. Name one that is.") from error


@cache
def _read(path: Path, version: int) -> Learned:
    with np.load(path, allow_pickle=False) as file:
        header = json.loads(str(file["header"]))
        means = {name.removeprefix("mean "): file[name] for name in file if name.startswith("mean ")}
        plain = Space(Encoders(**header["encoders"]), means, file["scale"], file["definition_offset"])

        def projection(name: str) -> Any:
            parts = (f"{name} {part}" for part in Projection._fields)
            return Projection(*((file[part] * file[f"{part} step"]).astype(np.float32) for part in parts))

        spaces = {
            method: replace(plain, **{name: projection(f"{method} {name}") for name in _PROJECTIONS})
            for method in header["methods"]
        }
    for name, weights in header["weights"].items():
        if OTHERS not in weights:  # a file that release 1.0.0 wrote
            weights[OTHERS] = read_parameters().weights[name][OTHERS]
    return Learned(spaces, header["weights"], header["learned_from"])
