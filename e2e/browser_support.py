"""What the oldest supported browsers lack, according to MDN's compatibility data."""

import json
import re
from collections import defaultdict
from functools import cache

from e2e.programs import tool

OLDEST = {"safari": 15, "safari_ios": 15, "chrome": 105, "firefox": 115}
UNITS = {"px", "pt", "rem", "em", "ch", "vw", "vh", "vmin", "vmax", "fr", "s", "ms", "deg", "turn"}


@cache
def data():
    file = tool("node_modules/@mdn/browser-compat-data/data.json", "MDN's data")
    return json.loads(file.read_bytes())


def is_lacking(feature):
    def has(statement, oldest):
        version = str(statement["version_added"]).lstrip("≤")
        is_plain = not statement.keys() & {"flags", "prefix", "alternative_name", "version_removed"}
        return is_plain and version[0].isdigit() and float(version) <= oldest

    support = feature.get("__compat", {}).get("support", {})
    statements = {b: s if isinstance(s, list) else [s] for b, s in support.items() if b in OLDEST}
    return not all(any(has(s, OLDEST[b]) for s in each) for b, each in statements.items())


def members():
    """Each global object's name, one of its members, and whether some browser lacks that."""
    for owner, features in (data()["api"] | data()["javascript"]["builtins"]).items():
        yield "window", owner, is_lacking(features)
        if not is_lacking(features):
            for name, feature in features.items():
                if name not in ("__compat", owner):
                    yield owner, name.removesuffix("_static"), is_lacking(feature)


@cache
def lacking_names():
    """With no types to go by, a bare name is lacking only if it is so on all that have it."""
    on_each = defaultdict(list)
    for owner, name, lacks in members():
        on_each[name].append(lacks)
        on_each[f"{owner}.{name}"].append(lacks)
    return {name for name, lacks in on_each.items() if all(lacks)}


def lacking_in_script(text):
    """A call with `?.` is allowed to be missing."""
    text = re.sub(r"//.*|/\*(?s:.*?)\*/|\w+\?\.\(", "", text)
    names = re.findall(r"(?<=\.)\w+\b(?!-)|\b[A-Z]\w+|\w+(?=\()", text)
    return lacking_names() & {*names, *re.findall(r"\b[A-Z]\w+\.\w+", text)}


def lacking_in_styles(text):
    """Anything inside @supports is allowed to be missing."""
    css, text = data()["css"], re.sub(r"(?s)/\*.*?\*/|@supports.*?\n}|unicode-range.*?;", "", text)
    functions = css["types"] | css["types"]["color"]
    used = {f":{n}": css["selectors"].get(n) for n in re.findall(r":([a-z-]+)(?=[^;}]*{)", text)}
    used |= {f"@{name}": css["at-rules"].get(name) for name in re.findall(r"@([a-z-]+)", text)}
    used |= {f"{name}()": functions.get(name) for name in re.findall(r"([a-z-]+)\(", text)}
    for name, value in re.findall(r"([a-z-]+): ([^;{}]+);", text):
        used[name] = feature = css["properties"].get(name, {})
        used |= {f"{name}: {word}": feature.get(word) for word in re.findall(r"[a-z-]+", value)}
    units = set(re.findall(r"(?<![#\w])\d+([a-z]+)\b", text)) - UNITS
    return units | {name for name, feature in used.items() if feature and is_lacking(feature)}
