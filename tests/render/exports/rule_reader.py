"""Predicts from printed rules alone, as their text says to. It shares no code with the writer."""

import json
import re
from datetime import datetime, timedelta
from fractions import Fraction

QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"')
EPOCH = datetime(1970, 1, 1)


def amount(text):
    if re.match(r"\d{4}-\d\d-\d\d", text):
        return (datetime.fromisoformat(text) - EPOCH) / timedelta(days=1)
    return float(text.replace("−∞", "-inf").replace("∞", "inf"))


class Rules:
    """`predict` takes a dict of texts, in which "" is missing."""

    def __init__(self, text):
        self.quoted = []
        text = QUOTED.sub(self.set_aside, text)
        order = re.search(r"or the first of: (.*)", text)
        self.classes = [self.word(name) for name in order[1].split(", ")] if order else []
        self.conditions, self.stated, self.shares, self.outcomes = {}, {}, {}, {}
        for number, line in re.findall(r"^R(\d+): (.*)", text, re.MULTILINE):
            if rule := re.fullmatch(r"(?:IF|WHEN) (.*) (?:THEN|USE) .* = (.*?)(?:  \(.*\))?", line):
                self.conditions[number] = [self.condition(c) for c in rule[1].split(" AND ") if c != "TRUE"]
                self.stated[number] = self.word(rule[2])
                continue
            shares, outcome = re.fullmatch(r"shares (.*?); outcome (.*)", line).groups()
            self.shares[number] = [float(Fraction(share)) for share in shares.split(", ")]
            pairs = (part.split(" = ") for part in outcome.split(", ")) if self.classes else [("", outcome)]
            self.outcomes[number] = {self.word(name): float(Fraction(value)) for name, value in pairs}

    def set_aside(self, match):
        self.quoted.append(json.loads(match[0]))
        return f"\0{len(self.quoted) - 1}"

    def word(self, text):
        return self.quoted[int(text[1:])] if text.startswith("\0") else text

    def condition(self, text):
        """A function of a row: True, False, or None for a missing value."""
        if match := re.fullmatch(r"(.*?) (not in|in|=) (.*)", text):
            name, operator, values = self.word(match[1]), match[2], match[3]
            if operator == "in" and re.match(r"\{?\((−∞|[-\d][^,]*), ", values):
                bins = [tuple(map(amount, pair)) for pair in re.findall(r"\(([^,]+), ([^])]+)[])]", values)]
                return lambda row: any(a < amount(row[name]) <= b for a, b in bins) if row[name] else None
            names = {self.word(v) for v in (values[1:-1].split(", ") if operator != "=" else [values])}
            return lambda row: (row[name] in names) != (operator == "not in") if row[name] else None
        match = re.fullmatch(r"(?:(.*) < )?(.*) ([≤>]) (.*)", text)
        low, high = amount(match[1] or "-inf"), amount(match[4])
        if match[3] == ">":
            low, high = high, float("inf")
        first, *rest = re.split(r" ([+−]) (\S+)·", match[2])
        terms = [(1.0, self.word(first))]
        for sign, factor, name in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            terms.append((float(factor) * (-1 if sign == "−" else 1), self.word(name)))

        def holds(row):
            total = 0.0
            for factor, name in terms:
                if not row[name]:
                    return None
                total += factor * amount(row[name])
            return low < total <= high

        return holds

    def weights(self, row):
        for number, conditions in self.conditions.items():
            weight = 1.0
            for at, holds in enumerate(conditions):
                result = holds(row)
                weight *= self.shares[number][at] if result is None else result
                if not weight:
                    break
            else:
                yield number, weight

    def predict(self, row):
        weights = dict(self.weights(row))
        assert abs(sum(weights.values()) - 1) < 1e-9, "the rules must cover each row exactly once"
        if len(weights) == 1 and (self.classes or not self.outcomes):
            return self.stated[next(iter(weights))]
        total = dict.fromkeys(self.classes or [""], 0.0)
        for number, weight in weights.items():
            for name, value in self.outcomes[number].items():
                total[name] += weight * value
        if not self.classes:
            return total[""]
        return next(name for name in self.classes if total[name] >= max(total.values()) * (1 - 1e-9))
