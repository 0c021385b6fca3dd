"""Telling when two spellings may be one bowler."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

_GENERATIONS = {"jr", "sr", "ii", "iii", "iv"}


def name_key(name: str) -> str:
    """The same for "MUÑOZ, Ana" and "Ana Munoz". Jr. and Sr. stay, at the end."""
    letters = "".join(
        char for char in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(char)
    )
    parts = [re.findall(r"\w+", re.sub(r"['’]", "", part)) for part in letters.split(",")]
    words = [word for part in reversed(parts) for word in part]
    return " ".join(sorted(words, key=lambda word: word in _GENERATIONS))


def near_names(name: str, known: Iterable[str]) -> list[str]:
    """Up to three known names that this may be a spelling of, likeliest first. A Jr. is never a Sr."""
    key = name_key(name)
    keys = {each: other for other in known if _generation(each := name_key(other)) == _generation(key)}
    return [keys[each] for each in get_close_matches(key, keys, n=3, cutoff=0.8)]


def different_generations(one: str, other: str) -> bool:
    """A Jr. and a Sr., say. A name with neither may still be either."""
    first, second = _generation(name_key(one)), _generation(name_key(other))
    return bool(first and second and first != second)


def _generation(key: str) -> set[str]:
    return _GENERATIONS.intersection(key.split())
