"""CQL text to a `Query`, by recursive descent. docs/search.md describes the language."""

from __future__ import annotations

from vsdb.search import regex
from vsdb.search.scanner import Scanner, unescape
from vsdb.search.syntax import (
    ANY,
    FAR,
    MAX_COMPARISONS,
    MAX_REPETITION,
    TARGET,
    Agreement,
    And,
    Choice,
    Condition,
    Dependent,
    Expression,
    Labelled,
    Near,
    Not,
    Or,
    Pattern,
    Query,
    Reference,
    Repeat,
    Series,
    Token,
    Value,
)

STRATEGIES = ("standard", "shortest", "longest", "traditional")
_RESERVED = ("match", "matchend", "head", "left", "right", "doc", "text", "_")
_QUANTIFIERS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
_ORDERINGS = ("<", "<=", ">", ">=")


def parse(text: str) -> Query:
    """The query that `text` spells. Raises `QueryError` at the first thing that is wrong with it."""
    return _Parser(text).query()


class _Parser(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.labels: dict[str, None] = {}
        self.comparisons = 0

    def query(self) -> Query:
        strategy = self.strategy()
        opens = self.accept("<", "s", ">")
        grouped = False
        if self.accept("pattern", "("):
            body: Expression | Pattern = self.pattern()
        else:
            branches = self.branches()
            body, grouped = (branches[0], True) if len(branches) == 1 else (Choice(branches), False)
        closes = self.accept("</", "s", ">")
        if (opens or closes) and not grouped:
            raise self.error("<s> and </s> go around tokens; put alternatives in parentheses.", 0)
        constraints: list[Condition] = []
        runs: list[int] = []
        expanded = False
        while self.peek().kind != "end" and not self.accept(";", ""):
            if self.accept("::") or self.accept("&"):
                constraints.append(self.condition())
            elif self.accept("within"):
                constraints += self.within()
            elif self.accept("expand", "to", "s"):
                expanded = True
            elif self.accept("by", "run"):
                runs.append(self.integer())
                while self.accept(","):
                    runs.append(self.integer())
            else:
                raise self.trailing()
        constraint = And(constraints) if constraints else None
        labels = tuple(self.labels)
        return Query(self.text, body, labels, constraint, strategy, opens, closes, expanded, tuple(runs))

    def trailing(self) -> Exception:
        causes = {
            "expand": "of expand, only `expand to s` is supported.",
            "!": "negated `!within` and `!containing` are not supported.",
            ":": "alignment constraints are not supported.",
            ";": "give one query; CQP's commands are not supported.",
        }
        if self.peek(-1).text == ">" and self.peek(-3).text == "</":
            return self.error("</s> may only close a query, since a match stays inside a sentence.")
        cause = causes.get(self.peek().text)
        return self.error(cause) if cause else self.unexpected("a token, `::` or `within`")

    def strategy(self) -> str:
        if not self.accept("(?"):
            return STRATEGIES[0]
        if self.peek().text not in STRATEGIES:
            raise self.unexpected(f"a matching strategy ({', '.join(STRATEGIES)})")
        name = self.advance().text
        self.expect(")")
        return name

    def pattern(self) -> Pattern:
        at = self.peek().at
        words = [unescape(self.string())]
        for _ in range(2):
            self.expect(",")
            words.append(unescape(self.string()))
        if words[0] == words[2] == "_":
            raise self.error("a pattern may have only one open slot.", at)
        options = {}
        while self.accept(","):
            if self.peek().text not in ("kind", "pos", "order"):
                raise self.unexpected("kind, pos or order")
            name = self.advance().text
            self.expect("=")
            options[name] = unescape(self.string())
        self.expect(")")
        if options.get("order", "any") != "any":
            raise self.error('the only order is order="any".', at)
        self.labels = dict.fromkeys("xy")
        return Pattern(words[0], words[1], words[2], **options)

    def within(self) -> list[Condition]:
        """`within s` changes nothing; `within <text key="value"/>` filters on documents."""
        if self.accept("s") or self.accept("1", "s") or self.accept("<", "s", "/>"):
            return []
        if not (self.accept("<", "text") or self.accept("<", "doc")):
            raise self.error(
                'a match stays inside a sentence: only `within s` and `within <text key="..."/>` are supported.'
            )
        conditions = []
        while not self.accept("/>"):
            conditions.append(self.condition(prefix="text_"))
        return conditions

    # Sequences of tokens

    def branches(self) -> list[Expression]:
        branches = [self.series()]
        while self.accept("|"):
            branches.append(self.series())
        return branches

    def series(self) -> Expression:
        parts = [self.repeated()]
        while self.starts_token():
            parts.append(self.repeated())
        return parts[0] if len(parts) == 1 else Series(parts)

    def starts_token(self) -> bool:
        return self.peek().kind == "string" or self.peek().text in ("[", "(", "@", "<") or self.at_label()

    def at_label(self) -> bool:
        return self.peek().kind in ("name", "number") and self.peek(1).text == ":"

    def repeated(self) -> Expression:
        body = self.group() if self.accept("(") else self.token()
        at = self.peek().at
        if self.peek().text in _QUANTIFIERS:
            return Repeat(body, *_QUANTIFIERS[self.advance().text])
        if not self.accept("{"):
            return body
        least = 0 if self.peek().text == "," else self.integer()
        most = least if not self.accept(",") else None if self.peek().text == "}" else self.integer()
        self.expect("}")
        if max(least, most or 0) > MAX_REPETITION:
            raise self.error(f"a repetition may count to at most {MAX_REPETITION}; use * or +.", at)
        if least < 0 or (most is not None and most < max(least, 1)):
            raise self.error("in {m,n}, m is from 0 to n, and n is at least 1.", at)
        return Repeat(body, least, most)

    def group(self) -> Expression:
        with self.nested():
            branches = self.branches()
        self.expect(")")
        return branches[0] if len(branches) == 1 else Choice(branches)

    def token(self) -> Token:
        labels = []
        while self.peek().text == "@" or self.at_label():
            label = self.advance()
            if label.text == "@":
                if self.peek().kind == "number" and self.peek().at == label.at + 1:
                    raise self.error("numbered anchors (@0, @1) are not supported; use labels.", label.at)
                labels.append(TARGET)
                continue
            if label.text in _RESERVED:
                raise self.error(f"{label.text!r} has a meaning of its own; choose another label.", label.at)
            labels.append(label.text)
            self.advance()
        token = Token(self.token_condition(), tuple(labels))
        self.labels.update(dict.fromkeys(labels))
        return token

    def token_condition(self) -> Condition:
        if self.peek().kind == "string":
            return self.value(Reference(None, "word", self.peek().at), "=")
        if self.peek().text in ("<", "</"):
            raise self.error(
                "of tags, only <s> to open a query and </s> to close it are supported; "
                'filter documents with `within <text key="..."/>`.'
            )
        if not self.accept("["):
            raise self.unexpected('a token, such as [lemma="casa"] or "casa" in double quotes')
        condition = ANY if self.peek().text == "]" else self.condition()
        self.expect("]")
        return condition

    # Conditions on a token

    def condition(self, prefix: str = "") -> Condition:
        """`prefix` goes before the name of each attribute."""
        with self.nested():
            condition = self.alternatives(prefix)
            if self.accept("->"):
                condition = Or([Not(condition), self.alternatives(prefix)])
                if self.peek().text == "->":
                    raise self.error("put one of two implications in parentheses.")
        return condition

    def alternatives(self, prefix: str) -> Condition:
        options: list[list[Condition]] = [[self.factor(prefix)]]
        while self.peek().text in ("&", "|"):
            if self.advance().text == "|":
                options.append([])
            options[-1].append(self.factor(prefix))
        parts = [factors[0] if len(factors) == 1 else And(factors) for factors in options]
        return parts[0] if len(parts) == 1 else Or(parts)

    def factor(self, prefix: str) -> Condition:
        if self.accept("!"):
            with self.nested():
                return Not(self.factor(prefix))
        if self.accept("("):
            condition = self.condition(prefix)
        elif self.peek().kind == "name" and self.peek(1).text == "(" and self.peek().text != "int":
            condition = self.function()
        else:
            return self.comparison(prefix)
        self.expect(")")
        return condition

    def function(self) -> Condition:
        name = self.advance()
        if name.text not in ("head", "dependent", "near"):
            raise self.error(
                f"the function {name.text}() is not supported; there are head, dependent, near and int.",
                name.at,
            )
        self.advance()
        condition = ANY if self.peek().text == ")" else self.condition()
        if name.text == "head":
            return Labelled("head", condition, name.at)
        if name.text == "dependent":
            return Dependent(condition, name.at)
        left, right = -FAR, FAR
        if self.accept(","):
            left = self.integer()
            self.expect(",")
            right = self.integer()
        if left > right:
            raise self.error("a window runs from left to right, as in near(..., -3, 3).", name.at)
        return Near(condition, left, right)

    def reference(self, prefix: str) -> Reference:
        at = self.peek().at
        names = []
        if self.peek().kind in ("name", "number") and self.peek(1).text == ".":
            names.append(self.advance().text)
            self.advance()
        names.append(self.take("name", "an attribute, such as word, lemma or pos").text)
        label = names[0] if len(names) == 2 else None
        if label in ("doc", "text"):
            return Reference(None, f"text_{names[1]}", at)
        if label not in (None, "_", "match", "matchend", "head", *self.labels):
            raise self.error(f"there is no label {label!r} on an earlier token.", at)
        return Reference(None if label == "_" else label, prefix + names[-1], at)

    def comparison(self, prefix: str) -> Condition:
        self.comparisons += 1
        if self.comparisons > MAX_COMPARISONS:
            raise self.error(
                f'a query may have at most {MAX_COMPARISONS} comparisons; list words as "a|b|c".'
            )
        numeric = self.accept("int", "(")
        left = self.reference(prefix)
        if numeric:
            self.expect(")")
        operator = self.peek().text
        if self.accept("not", "contains") or self.accept("not", "matches"):
            operator = f"not {self.peek(-1).text}"
        elif operator in ("=", "!=", "==", "!==", "contains", "matches", *_ORDERINGS):
            self.advance()
        elif left.label is None and left.attribute in self.labels:
            return Labelled(left.attribute, ANY, left.at)
        else:
            raise self.unexpected("= or !=")
        right = self.peek()
        attribute = right.text in ("word", "lemma") or (right.kind != "string" and self.peek(1).text == ".")
        if operator in ("=", "!=") and attribute and not numeric:
            return Agreement(left, self.reference(prefix), self.flags("cd"), operator == "!=")
        if operator in ("=", "!=", *_ORDERINGS) and (
            numeric or (operator in _ORDERINGS and right.kind != "string")
        ):
            value = Value(left, operator, float(number := self.integer()), text=str(number))
        else:
            value = self.value(left, operator)
        return value if left.label is None else Labelled(left.label, value, left.at)

    def value(self, reference: Reference, operator: str) -> Value:
        at = self.peek().at
        return self.constant(reference, operator)._replace(text=self.text[at : self.peek().at].strip())

    def constant(self, reference: Reference, operator: str) -> Value:
        at = self.peek().at
        pattern, flags = self.string(), self.flags("cdl")
        negated = operator.startswith(("!", "not"))
        if operator in _ORDERINGS:
            return Value(reference, operator, unescape(pattern), flags)
        if operator.endswith(("contains", "matches")):
            if "l" in flags:
                raise self.error("%l is not supported with contains and matches.", at)
            member = f"(?:{pattern})"
            pattern = (
                rf"(?:.*\|)?{member}(?:\|.*)?"
                if operator.endswith("contains")
                else rf"\|?{member}(?:\|{member})*\|?"
            )
        elif "l" in flags or operator.endswith("=="):
            return Value(reference, "in", (pattern if "l" in flags else unescape(pattern),), flags, negated)
        elif (strings := regex.literals(pattern)) is not None:
            return Value(reference, "in", strings, flags, negated)
        elif (like := regex.wildcards(pattern)) is not None:
            return Value(reference, "LIKE", like, flags, negated)
        try:
            return Value(reference, "regex", regex.translate(pattern, caseless="c" in flags), flags, negated)
        except ValueError as error:
            raise self.error(str(error), at) from None

    def flags(self, allowed: str) -> str:
        if self.peek().kind != "flags":
            return ""
        flags = self.advance()
        if len(flags.text) == 1 or not set(flags.text[1:]) <= set(allowed):
            known = ", ".join(f"%{flag}" for flag in allowed)
            raise self.error(f"the flag {flags.text} is not supported here; there are {known}.", flags.at)
        return flags.text[1:]
