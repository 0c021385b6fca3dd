"""Telling when two spellings may be one bowler."""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from functools import cache, lru_cache
from itertools import pairwise

from nicknames import NickNamer
from rapidfuzz import fuzz, process

GENERATIONS = {"jr", "sr", "ii", "iii", "iv"}

_NEAR = 80  # percent of their letters that two spellings of one name have in common
_NOBODY_IN_PARTICULAR = re.compile(r"((player|bowler|guest|sub|substitute|spare|name) ?)?(\d*|[a-j])")


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """The same for "MUÑOZ, Ana" and "Ana Munoz". Jr. and Sr. stay, at the end."""
    letters = "".join(
        char for char in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(char)
    )
    parts = [re.findall(r"\w+", re.sub(r"['’]", "", part)) for part in letters.split(",")]
    words = [word for part in reversed(parts) for word in part]
    return " ".join(sorted(words, key=lambda word: word in GENERATIONS)) or letters


def usual_name(name: str) -> str:
    """First name first: O'NEAL, BEN is Ben O'Neal. Capitals are left alone unless they are all one way."""
    words = [word for part in reversed(name.split(",")) for word in part.split()]
    if "," in name:
        words.sort(key=lambda word: word.rstrip(".").casefold() in GENERATIONS)
    name = " ".join(words) or name
    if name.islower() or (name.isupper() and len(name) > 3):
        name = re.sub(r"\b(?:Mc\w|(?:Ii|Iii|Iv)$)", _capitals, name.title())
    return name


def _capitals(found: re.Match[str]) -> str:
    return found[0].upper().replace("MC", "Mc", 1)


def near_names(name: str, known: Iterable[str]) -> list[str]:
    """Up to three known names that this may be a spelling of, likeliest first. A Jr. is never a Sr."""
    key = name_key(name)
    keys = {name_key(other): other for other in known}
    near = process.extract(key, list(keys), scorer=fuzz.ratio, score_cutoff=_NEAR, limit=None)
    return [keys[each] for each, _, _ in near if _generation(each) == _generation(key)][:3]


def different_generations(one: str, other: str) -> bool:
    """A Jr. and a Sr., say. A name with neither may still be either."""
    first, second = _generation(name_key(one)), _generation(name_key(other))
    return bool(first and second and first != second)


def _generation(key: str) -> set[str]:
    return GENERATIONS.intersection(key.split())


class Fit(IntEnum):
    """How well a name as someone wrote it fits a bowler's own."""

    NONE = 0
    ALIKE = 1  # worth offering in a question: a slip of the keys, a middle initial, or a missing Jr.
    NICKNAME = 2  # on a lane, enough in that bowler's own position: Bob, a surname alone, or initials
    PART = 3  # on a lane, enough on that bowler's own team: Ana, Ana M or A Muñoz
    WHOLE = 4


def is_anyones(name: str) -> bool:
    """Whether it could be anyone from one week to the next, as "Player 2" or "Guest" could."""
    return bool(_NOBODY_IN_PARTICULAR.fullmatch(name_key(name)))


@lru_cache(maxsize=16384)
def fit(typed: str, full: str) -> Fit:
    """Ask this only of a few bowlers, such as a team. Among many, only `near_names` means anything."""
    if name_key(typed) == name_key(full):
        return Fit.WHOLE
    words, own = _words(typed), _words(full)
    if not (words and own) or is_anyones(typed) or different_generations(typed, full):
        return Fit.NONE
    found = _fit_of_words(words, own)
    generation = _generation(name_key(typed))
    may_be_a_relative = generation != _generation(name_key(full)) and (bool(generation) or own[-1] in words[1:])
    return min(found, Fit.ALIKE) if may_be_a_relative else found


def _fit_of_words(words: list[str], own: list[str]) -> Fit:
    first, *rest = words
    surname = own[1:]
    rest_fits = all(any(word.startswith(each) for word in surname) for each in rest)  # a scorer cuts names short
    is_initial_and_surname = bool(surname) and words in (
        [own[0][0], *surname],
        [*surname, own[0][0]],
        [*surname, own[0]],
    )
    # AnaMunoz, or Ben O Neal. One more letter after a first name is not enough: Dana is not Dan Adams.
    is_run_together = len("".join(words)) > len(own[0]) + 3 and "".join(own).startswith("".join(words))
    if (first == own[0] and rest_fits) or is_initial_and_surname or is_run_together:
        return Fit.PART

    is_initials = bool(surname) and "".join(words) == "".join(word[0] for word in own)
    if (rest_fits and _is_short_for(first, own[0])) or words in (surname, own[-1:]) or is_initials:
        return Fit.NICKNAME

    is_slip = fuzz.ratio(" ".join(words), " ".join(own)) >= _NEAR or (rest_fits and fuzz.ratio(first, own[0]) >= 75)
    is_same_surname = rest_fits or not surname or own[-1] in rest or own[-1] == words[-1][0]
    is_other_form = (is_same_surname and _same_first_name(first, own[0])) or own in (words[-1:], words[::-1])
    return Fit.ALIKE if is_slip or is_other_form else Fit.NONE


def _is_short_for(typed: str, first_name: str) -> bool:
    """The list of nicknames is generous, so the two must sound alike too: Bob is Robert, but Bill is not.

    A longer form is as likely to be a relative, such as Erica for Eric.
    """
    sound_alike = typed[0] == first_name[0] or any(a + b in first_name for a, b in pairwise(typed))
    return sound_alike and not typed.startswith(first_name) and _same_first_name(typed, first_name)


def _same_first_name(one: str, other: str) -> bool:
    """Whether they are the same, or one is short for the other, or both are short for one name."""
    short, long = sorted((one, other), key=len)
    return long.startswith(short) or not _full_names(short).isdisjoint(_full_names(long))


def _words(name: str) -> list[str]:
    return [word for word in name_key(name).split() if word not in GENERATIONS]


@lru_cache(maxsize=8192)
def _full_names(first_name: str) -> set[str]:
    return {first_name, *_nicknames().canonicals_of(first_name)}


@cache
def _nicknames() -> NickNamer:
    return NickNamer()
