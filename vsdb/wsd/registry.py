"""The methods by name, and their settings."""

from __future__ import annotations

import dataclasses
import importlib
from collections.abc import Mapping, Sequence
from itertools import product
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, Union, get_args, get_origin, get_type_hints

from vsdb.errors import VsdbError, unknown

if TYPE_CHECKING:
    from vsdb.wsd.task import Method

METHODS = {
    "auto": "vsdb.wsd.methods.auto.method:Auto",
    "knowledge": "vsdb.wsd.methods.auto.method:Knowledge",
    "voter": "vsdb.wsd.methods.voter.method:Voter",
    "marks": "vsdb.wsd.methods.marks.method:Marks",
    "svm": "vsdb.wsd.methods.classifiers.method:Svm",
    "logreg": "vsdb.wsd.methods.classifiers.method:LogReg",
    "nb": "vsdb.wsd.methods.classifiers.method:NaiveBayes",
    "tree": "vsdb.wsd.methods.classifiers.method:Tree",
    "mlp": "vsdb.wsd.methods.classifiers.method:Mlp",
    "first-sense": "vsdb.wsd.methods.baselines:FirstSense",
    "mfs": "vsdb.wsd.methods.baselines:MostFrequentSense",
    "random": "vsdb.wsd.methods.baselines:RandomSense",
}
_TRUTHS = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


@dataclasses.dataclass(frozen=True)
class Choice:
    """A method's name, with the settings that the user gave it."""

    name: str
    settings: Mapping[str, Any] = dataclasses.field(default_factory=dict)

    @property
    def variant(self) -> str:
        return " ".join(f"{name}={value}" for name, value in self.settings.items())

    def build(self) -> Method:
        return method(self.name, **self.settings)


def method(name: str, /, **settings: Any) -> Method:
    """The method of this name. A setting given as text is read as the type of its field."""
    kind = _class(name)
    valid = _setting_names(name)
    types = get_type_hints(kind) if settings else {}
    values = {}
    for setting, value in settings.items():
        if setting not in valid:
            raise VsdbError(f"{name} has no setting {setting!r}. Its settings: {', '.join(valid) or 'none'}.")
        try:
            values[setting] = _parse(value, types[setting]) if isinstance(value, str) else value
        except ValueError as error:
            raise VsdbError(f"The setting {setting} of {name} must be {error}, not {value!r}.") from None
    built: Method = kind(**values)
    return built


def choices(names: Sequence[str], grid: Mapping[str, Any]) -> list[Choice]:
    """Each method with each combination of the settings that it has. A list holds alternatives."""
    valid = {name: _setting_names(name) for name in names}
    known = dict.fromkeys(setting for settings in valid.values() for setting in settings)
    for setting in grid:
        if setting not in known:
            raise VsdbError(
                f"There is no setting {setting!r} in {', '.join(valid)}. "
                f"Settings: {', '.join(known) or 'none'}."
            )
    chosen = []
    for name in valid:
        own = {
            key: value if isinstance(value, list) else [value]
            for key, value in grid.items()
            if key in valid[name]
        }
        for values in product(*own.values()):
            settings = dict(zip(own, values, strict=True))
            if settings.get("features") == "handcrafted":  # reads no vectors: one run serves every set
                settings.pop("embeddings", None)
            if Choice(name, settings) not in chosen:
                chosen.append(Choice(name, settings))
    return chosen


def settings_of(built: Any) -> dict[str, Any]:
    """All the settings of a method, defaults included."""
    return {field.name: getattr(built, field.name) for field in dataclasses.fields(built) if field.init}


def _class(name: str) -> Any:
    if name not in METHODS:
        raise unknown("method", name, METHODS)
    module, _, attribute = METHODS[name].partition(":")
    return getattr(importlib.import_module(module), attribute)


def _setting_names(name: str) -> list[str]:
    return [field.name for field in dataclasses.fields(_class(name)) if field.init]


def _parse(text: str, kind: Any) -> Any:
    """`text` as a value of the type `kind`; else a ValueError that says what was expected."""
    origin, options = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        if NoneType in options and text.lower() in ("none", "null", ""):
            return None
        expected = []
        for option in options:
            try:
                if option is not NoneType:
                    return _parse(text, option)
            except ValueError as error:
                expected.append(str(error))
        raise ValueError(" or ".join(expected))
    if origin in (tuple, list, Sequence):
        return tuple(_parse(part.strip(), options[0]) for part in text.split(",") if part.strip())
    if origin is Literal or kind is bool:
        values = _TRUTHS if kind is bool else {str(option).lower(): option for option in options}
        if text.lower() not in values:
            raise ValueError("true or false" if kind is bool else f"one of {', '.join(values)}")
        return values[text.lower()]
    if kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            raise ValueError("a whole number" if kind is int else "a number") from None
    return text
