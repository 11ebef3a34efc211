"""Who sent a file, as far as its path shows. Whose work it is, only the sheet's code can say."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from typing import Any
from urllib.parse import unquote

from teachkit.course.homework.identity import Students, folded, words

# An LMS puts the sender in front of the name that the student chose.
MOODLE = re.compile(r"([^_]*)_(\d+)_assignsubmission_")
_CANVAS = re.compile(r"(\w*?)_(?:LATE_)?(\d+)_\d+_")
_BLACKBOARD = re.compile(r"(.+?)_attempt_\d{4}-\d\d-\d\d")
_DATE = re.compile(r"(?<!\d)(\d{4}[-._]\d\d[-._]\d\d|\d\d[-._]\d\d[-._]\d{4})(?!\d)")
# More likely a week, a copy's number, a year or a day than an id.
_COMMON = re.compile(r"\w\w?|[1-9]\d\d|(19|20)\d\d([01]\d[0-3]\d)?")


class Senders:
    """It looks at all the paths together, since a folder with many sheets is nobody's own."""

    def __init__(self, students: Students, files: Iterable[tuple[str, str | None]]) -> None:
        """`files` has each path, with the student whose sheet it is."""
        self.students = students
        self.ids = {folded(id): id for id in students}
        self.keys = {
            pair: id for id, it in students.items() for pair in it.get("known_as", {}).items()
        }
        self.signs: dict[str, list[tuple[str, set[str]]]] = defaultdict(list)  # by their first word
        for id, student in students.items():
            for sign in _signs(id, student):
                self.signs[sign[0]].append((id, set(sign)))
        self.sheets: dict[str, set[str]] = defaultdict(set)  # whose lie under each folder
        self.by_id: set[str] = set()  # folders in which things go by their owners' ids
        for path, owner in files:
            for folder, part in _steps(path):
                if owner:
                    self.sheets[f"{folder}/{part}"].add(owner)
                    if folder and self.ids.get(_stem(part)) == owner:
                        self.by_id.add(folder)

    def of(self, path: str, owner: str | None) -> str | None:
        """The outermost name that points to one student decides: they choose the inner ones."""
        for folder, part in _steps(path):
            is_stamped, sender = self._stamped(part, owner)
            if is_stamped:
                return sender
            named, others = self.ids.get(_stem(part)), 1
            if named and named.isdigit() and _COMMON.fullmatch(named):
                named, others = named if folder in self.by_id else None, named != owner
            named = named or self._named(part, owner)
            if named and len(self.sheets[f"{folder}/{part}"] - {named}) <= others:
                return named
        return None

    def _stamped(self, part: str, owner: str | None) -> tuple[bool, str | None]:
        """Did an LMS make this name, and whom does it mean?"""
        if moodle := MOODLE.match(part):
            name, key = moodle.groups()
            sender = self.keys.get(("moodle", key)) or self._named(name, owner)
            id = self.ids.get(key)  # on a typed list, which may count from 1 as Moodle does
            is_likely = id and (id == owner or self._agrees(id, name) is not False)
            return True, sender or (id if is_likely else None)
        if canvas := _CANVAS.match(part):
            name, key = canvas.groups()
            id = self.keys.get(("canvas", key))
            sender = self._named(name, owner) if id is None else None
            id = id or self.ids.get(key)
            if id and (self._agrees(id, name) or not (sender or _COMMON.fullmatch(key))):
                return True, id
            if sender:
                return True, sender
        if blackboard := _BLACKBOARD.match(part):
            pieces = folded(blackboard[1]).split("_")  # the title, and then the username
            keys = ("_".join(pieces[at:]) for at in range(1, len(pieces)))
            senders = (self.keys.get(("blackboard", key)) or self.ids.get(key) for key in keys)
            return True, next(filter(None, senders), None)
        return False, None

    def _agrees(self, id: str, text: str) -> bool | None:
        """Does the text hold some of their name? None if the roster gives them no name."""
        name, letters = words(self.students[id]["name"]), "".join(_words_in(text))
        return any(word in letters for word in name) if name else None

    def _named(self, text: str, owner: str | None) -> str | None:
        """The student whose name, email or id takes up most of the text."""
        present = _words_in(text)
        scores = [
            (len("".join(sign)), id)
            for word in present
            for id, sign in self.signs.get(word, ())
            if sign <= present
        ]
        best = {id for score, id in scores if score == max(scores)[0]}
        return owner if owner in best else best.pop() if len(best) == 1 else None


def _steps(path: str) -> Iterable[tuple[str, str]]:
    """
    >>> list(_steps("a.zip/b/c"))
    [('', 'a.zip'), ('/a.zip', 'b'), ('/a.zip/b', 'c')]
    """
    parts = path.split("/")
    return zip(accumulate(parts, "{}/{}".format, initial=""), parts, strict=False)


def _stem(part: str) -> str:
    return folded(unquote(re.sub(r"(\.(ipynb|zip|pdf|html|py|txt))+$", "", part)))


@cache
def _words_in(text: str) -> frozenset[str]:
    """A Mac writes names into a zip in UTF-8 without saying so, and they are read as Windows'."""
    on_a_mac = text.encode("cp866", "ignore").decode("utf-8", "ignore")
    spellings = [text, on_a_mac] if len(on_a_mac.encode()) == len(text) else [text]
    return frozenset(word for it in spellings for word in words(_DATE.sub(" ", it)))


def _signs(id: str, student: dict[str, Any]) -> list[list[str]]:
    """Sets of words, any of which points to this student."""
    name = words(student["name"])
    signs = [words(student.get("known_as", {}).get("email", ""))]
    if not all(map(_COMMON.fullmatch, words(id))):
        signs.append(words(id))
    if len(name) > 1:  # without a patronymic too; and run together, as Canvas has it
        signs += [name, name[:2], ["".join(name)], ["".join(name[-1:] + name[:-1])]]
    return list(filter(None, signs))
