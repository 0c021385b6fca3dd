"""Answers to an import's questions as flags. Each flag that says something about a file is a spelling of --answer."""

import re
from collections.abc import Iterable
from typing import Any

from league.exchange.findings import Findings
from league.exchange.questions import LEAVE_OUT, Question
from league.exchange.reading.dates import ORDER_KEY
from league.exchange.reading.header_row import letter
from league.exchange.reading.reader import HEADINGS_KEY, NO_HEADINGS
from league.exchange.reading.sources import MAX_COLUMNS
from league.exchange.when import WEEK_KEY
from league.queries.clock import today

# The question that each flag's value answers.
_KEYS = {
    "week": WEEK_KEY,
    "dates": ORDER_KEY,
    "sheet": "worksheet:all",
    "bowled": "bowled:all",
    "carried": "carried:weeks",
}
_FLAGS = {key.partition(":")[0]: f"--{name}" for name, key in _KEYS.items()}  # by the question's kind
_TO_TYPE = {"week": "N", "bowled": "DATE"}


def answers_from(options: dict[str, Any]) -> dict[str, str]:
    """What a command's flags say, by question key. It need not have them all."""
    answers = {key: str(options[name]) for name, key in _KEYS.items() if options.get(name) is not None}
    answers |= {f"who:{spelling}": name for spelling, name in options.get("same", ())}
    answers |= {f"who:{name}": name for name in options.get("new", ())}
    answers |= {f"id:{name}": "keep" for name in options.get("keep_id", ())}
    answers |= {f"id:{name}": "drop" for name in options.get("drop_id", ())}
    answers |= {f"heading:{heading}": key for heading, key in options.get("column", ())}
    if options.get("no_headings"):
        answers[HEADINGS_KEY] = NO_HEADINGS
        keys = [key.strip() for key in options["no_headings"].split(",")]
        for index in range(MAX_COLUMNS):
            answers[f"heading:Column {letter(index)}"] = keys[index] if index < len(keys) else "ignore"
    if options.get("replace"):
        answers["differs:all"] = "take"
    return answers | dict(options.get("answer", ()))


def with_flags(sentences: Iterable[str], findings: Findings) -> list[str]:
    """Problems or notes. Under each that is a question comes a line for each answer, with the flag that gives it."""
    questions = {asked.sentence: asked.question for asked in findings.questions.values()}
    dates_asked = sum(key.startswith("bowled:") for key in findings.questions)
    worded = []
    for sentence in sentences:
        question = questions.get(sentence)
        lines = _flag_lines(question) if question else []
        if question and question.key.startswith("bowled:") and dates_asked > 1:  # --bowled gives them all one date
            lines.append(f"--answer {_quoted(f'{question.key}=DATE')}  (On a date of its own)")
        worded.append("\n    ".join([sentence, *lines]))
    return worded


def _flag_lines(question: Question) -> list[str]:
    lines = [f"{_flag(question.key, answer)}  ({label})" for answer, label in question.options.items()]
    if question.typed:
        blank = _TO_TYPE.get(question.key.partition(":")[0], "...")
        lines.append(f"{_flag(question.key, blank)}  ({'; '.join(question.typed.parts) or question.typed.label})")
    return lines


def _flag(key: str, answer: str) -> str:
    """The shortest flag that gives that answer, ready to paste into a terminal."""
    kind, _, about = key.partition(":")
    if kind == "bowled" and answer == str(today()):
        return "--bowled today"
    if kind in _FLAGS and answer != LEAVE_OUT:
        return f"{_FLAGS[kind]} {_quoted(answer)}"
    if kind == "who":
        return f"--new {_quoted(about)}" if answer == about else f"--same {_quoted(f'{about}={answer}')}"
    if kind == "id":
        return f"--{answer}-id {_quoted(about)}"
    if kind == "heading":
        return f"--column {_quoted(f'{about}={answer}')}"
    return f"--answer {_quoted(f'{key}={answer}')}"


def _quoted(text: str) -> str:
    """In double quotation marks, which every shell takes, unless it is one plain word."""
    if re.fullmatch(r"[\w-]+", text, re.ASCII):
        return text
    escaped = re.sub(r'["$`\\]', r"\\\g<0>", text)
    return f'"{escaped}"'
