"""Reading names and addresses from a list that was pasted from a mail program, a spreadsheet or a note."""

import re
import unicodedata
from typing import NamedTuple

ADDRESS = re.compile(r"""(?:mailto:)?(?!')([^\s@<>,;:"()\[\]|]{1,64}@[^\s<>,;:"()\[\]|']*)""", re.IGNORECASE)
# An address that stands in for the name, as in `pat@h.org <pat@h.org>`.
ADDRESS_AS_NAME = re.compile(r"""["']?[^\s@<>,;"']{1,64}@[^\s@<>,;"']{1,255}["']? ?(?=<[^<>]{1,64}@)""")
CELL = re.compile(r"""(?:"[^"]{0,300}"|\([^()]{0,300}\)|[^,;\t])+""")  # Quotes and brackets hold their commas.
SEPARATOR = re.compile(r"[,;\t]")
AND = re.compile(r" (?:and|und|&) ")
PUNCTUATION = re.compile(r"""[<>()\[\]";|`\s]+|(?<!\w)'|'(?!\w)""")
LIST_MARK = re.compile(r"^(?:[-*•]|\d+[.)]|to:|cc:)\s+", re.IGNORECASE)
HEADING = re.compile(r"\b(?:names?|e-?mails?|address(?:es)?|이름|성명|이메일)\b|^nurses?\W*$", re.IGNORECASE)


class Person(NamedTuple):
    name: str
    email: str
    is_heading: bool = False


def people_in(text: str) -> list[Person]:
    """Each line has a name, an address, both, or several of both. Nothing is checked; headings are only marked."""
    visible = "".join(character for character in text if unicodedata.category(character) != "Cf")
    lines = [LIST_MARK.sub("", line.strip()) for line in visible.splitlines() if _name(line)]
    count = _heading_count(lines)
    headings = [Person(_name(line), "", is_heading=True) for line in lines[:count]]
    people = [person for line in lines[count:] for person in _people_on(line)]
    return headings + _joined_if_alternating(people)


def _heading_count(lines: list[str]) -> int:
    """How many of the first lines are a table's title and header, and no one's name."""
    has_address = [bool(ADDRESS.search(line)) for line in lines]
    if not any(has_address):
        return int(len(lines) > 1 and bool(HEADING.search(lines[0])))
    first = has_address.index(True)
    if sum(has_address) > 1 and all(has_address[first:]):
        return first
    columns = SEPARATOR.findall(lines[first])
    for count in range(first, 0, -1):
        if HEADING.search(lines[count - 1]) or (columns and SEPARATOR.findall(lines[count - 1]) == columns):
            return count
    return 0


def _joined_if_alternating(people: list[Person]) -> list[Person]:
    """For a list with each name on one line and its address on the next."""
    names, addresses = people[::2], people[1::2]
    are_apart = not any(person.email for person in names) and all(each.email and not each.name for each in addresses)
    if are_apart and len(names) == len(addresses) > 1:
        return [Person(named.name, addressed.email) for named, addressed in zip(names, addresses, strict=True)]
    return people


def _people_on(line: str) -> list[Person]:
    line = ADDRESS_AS_NAME.sub("", line)
    pieces = ADDRESS.split(line)
    if len(pieces) == 1:
        # One comma may be that of "Kim, Anna".
        names = line.split(";" if ";" in line or line.count(",") < 2 else ",")
        return [Person(name, "") for name in map(_name, names) if name]
    if len(pieces) == 3:
        before, address, after = pieces  # After a name and an address come other columns, such as the ward.
        return [Person(_name(before if any(map(str.isalpha, before)) else after), address.rstrip("."))]
    return _paired([person for cell in CELL.findall(AND.sub(",", line)) for person in _in_cell(cell)])


def _in_cell(cell: str) -> list[Person]:
    """A name stands before its address, unless the cell starts with an address."""
    pieces = ADDRESS.split(cell)
    texts, addresses = [_name(text) for text in pieces[::2]], [address.rstrip(".") for address in pieces[1::2]]
    if not addresses:
        return [Person(texts[0], "")] if texts[0] else []
    return list(map(Person, texts[:-1] if texts[0] else texts[1:], addresses))


def _paired(cells: list[Person]) -> list[Person]:
    """Joins a name in a cell of its own to the next address, or to the last where the line goes "address, name"."""
    names_follow = bool(cells[0].email) and not any(cell.name and cell.email for cell in cells)
    people: list[Person] = []
    waiting: list[str] = []
    for cell in cells:
        if cell.email:
            people.append(Person(", ".join(filter(None, [*waiting, cell.name])), cell.email))
            waiting = []
        elif names_follow and not people[-1].name:
            people[-1] = people[-1]._replace(name=cell.name)
        else:
            waiting.append(cell.name)
    return people + [Person(name, "") for name in waiting]


def _name(text: str) -> str:
    return " ".join(PUNCTUATION.sub(" ", text).split()).strip(" ,:-")
