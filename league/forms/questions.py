"""An import's questions as the fields of its preview."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from django import forms
from django.http import QueryDict

from league.exchange.findings import Findings
from league.exchange.questions import Asked, plain_key

MOST_FIELDS = 900  # inside the number that Django takes
_MOST_BUTTONS = 8  # more answers than this go in a list
_BOX = "box"  # begins the name of a box beside a question: "box0 who:Bob" is the first part of that answer


class QuestionFields(NamedTuple):
    asked: Asked
    field: forms.BoundField | None  # its options, or if it has none, its one box
    boxes: list[forms.BoundField]  # for an answer that is none of the options


class QuestionsForm(forms.Form):
    """Give `answers` to the import, try it, and then call `add_questions`.

    A question's field is named by its key, so every name with a colon in it is an answer. A default is sent as
    nothing, so it never becomes anybody's word. `fixed` has the answers that the page itself gives.
    """

    why = forms.CharField(label="Reason (optional)", required=False, max_length=500)

    def __init__(self, sent: QueryDict, fixed: Mapping[str, str] | None = None) -> None:
        self.values = {name: str(value) for name, value in sent.items()}
        super().__init__(self.values, label_suffix="")
        self.fixed = dict(fixed or {})
        self.questions: list[QuestionFields] = []  # files/questions.html shows these
        self.offered: list[QuestionFields] = []  # and files/how_it_is_read.html these
        self.answers_held: list[forms.BoundField] = []  # to questions that the import did not reach this time

        self.answers: dict[str, str] = {}
        typed: dict[str, list[str]] = defaultdict(list)
        for name, value in sorted(self.values.items()):
            if name.startswith(_BOX):
                typed[name.partition(" ")[2]].append(value.strip())
            elif ":" in name and value:
                self.answers[name] = value
        self.answers |= {key: "; ".join(parts) for key, parts in typed.items() if any(parts)}
        self.answers |= self.fixed

    @property
    def open_questions(self) -> int:
        return sum(question.asked.answer is None for question in self.questions)

    def add_questions(self, findings: Findings, *, with_offered: bool = True) -> None:
        """Open questions come first. An answered one stays, so that its answer is sent again and can be changed."""
        hidden = {plain_key(key) for key in self.fixed}
        asked = [each for key, each in findings.questions.items() if key not in hidden or each.answer is None]
        for key, each in findings.offered.items():
            if with_offered and key not in hidden and key not in findings.questions:
                self.offered.append(self._add_question(each, is_offered=True))
        answered = [self._add_question(each) for each in asked if each.answer is not None]
        for each in asked:
            if each.answer is None and (len(self.fields) < MOST_FIELDS or not self.questions):
                self.questions.append(self._add_question(each))
        self.questions += answered

        shown = {plain_key(each.asked.question.key) for each in self.questions + self.offered} | hidden
        for key, value in self.answers.items():
            if plain_key(key) not in shown:
                self.answers_held.append(self._add_field(key, forms.CharField(widget=forms.HiddenInput), value))

    def _add_question(self, asked: Asked, *, is_offered: bool = False) -> QuestionFields:
        question, typed = asked.question, asked.question.typed
        if typed and not (question.options or typed.parts):
            box = forms.CharField(label=question.text, widget=forms.TextInput({"type": typed.input_type}))
            return QuestionFields(asked, self._add_field(question.key, box, self.answers.get(question.key, "")), [])

        options = dict(question.options)
        if asked.answer:
            options[asked.answer] = asked.label  # it may have been typed
        choices = [("" if value == question.default else value, label) for value, label in options.items()]
        is_list = is_offered or len(choices) > _MOST_BUTTONS
        if is_list and question.default is None:
            choices.insert(0, ("", "Automatic" if is_offered else "Choose…"))
        choice = forms.ChoiceField(label=question.text, choices=choices, widget=None if is_list else forms.RadioSelect)
        value = "" if asked.answer == question.default else asked.answer or ""
        field = self._add_field(question.key, choice, value) if choices else None

        boxes = []
        for number, label in enumerate(typed.parts or [typed.label]) if typed else ():
            assert typed
            name = f"{_BOX}{number:02} {question.key}"
            widget = forms.TextInput({"type": typed.input_type, "autocomplete": "off"})
            widget.attrs["list"] = typed.suggestions or False
            # A refused answer of one part is not kept, since it would overrule an option that is chosen next.
            value = self.values.get(name, "") if asked.error and typed.parts else ""
            boxes.append(self._add_field(name, forms.CharField(label=label, widget=widget), value))
        return QuestionFields(asked, field, boxes)

    def _add_field(self, name: str, field: forms.Field, value: str) -> forms.BoundField:
        field.required = False
        self.fields[name] = field
        self.values[name] = value
        return self[name]
