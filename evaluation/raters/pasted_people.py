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
    """One entry of a pasted list. Its name or its address may be empty."""

    name: str
    email: str
    is_heading: bool = False


def people_in(text: str) -> list[Person]:
    """The entries of a pasted list, in order. Nothing is checked, and headings are only marked.

    Each line has a name, an address, both, or several of both.
    """
    # Category Cf holds the invisible characters, such as a byte order mark.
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
        return 1 if len(lines) > 1 and HEADING.search(lines[0]) else 0
    first = has_address.index(True)
    if sum(has_address) > 1 and all(has_address[first:]):
        return first  # Everyone in the list has an address, so what stands above them is no one.
    separators = SEPARATOR.findall(lines[first])
    for count in range(first, 0, -1):
        line = lines[count - 1]
        has_same_columns = separators and SEPARATOR.findall(line) == separators
        if HEADING.search(line) or has_same_columns:
            return count
    return 0


def _joined_if_alternating(people: list[Person]) -> list[Person]:
    """Joins the entries in pairs if the list has each name on one line and its address on the next."""
    names, addresses = people[::2], people[1::2]
    are_only_names = not any(person.email for person in names)
    are_only_addresses = all(person.email and not person.name for person in addresses)
    if are_only_names and are_only_addresses and len(names) == len(addresses) > 1:
        return [Person(named.name, addressed.email) for named, addressed in zip(names, addresses, strict=True)]
    return people


def _people_on(line: str) -> list[Person]:
    """The people on one line."""
    line = ADDRESS_AS_NAME.sub("", line)
    pieces = ADDRESS.split(line)  # text, address, text, …, text
    if len(pieces) == 1:
        # One comma may be that of "Kim, Anna".
        separator = ";" if ";" in line or line.count(",") < 2 else ","
        names = line.split(separator)
        return [Person(name, "") for name in map(_name, names) if name]
    if len(pieces) == 3:
        before, address, after = pieces  # After a name and an address come other columns, such as the ward.
        name = before if any(map(str.isalpha, before)) else after
        return [Person(_name(name), address.rstrip("."))]
    cells = CELL.findall(AND.sub(",", line))
    return _paired([person for cell in cells for person in _in_cell(cell)])


def _in_cell(cell: str) -> list[Person]:
    """The people in one cell. A name stands before its address, unless the cell starts with an address."""
    pieces = ADDRESS.split(cell)
    texts = [_name(text) for text in pieces[::2]]
    addresses = [address.rstrip(".") for address in pieces[1::2]]
    if not addresses:
        return [Person(texts[0], "")] if texts[0] else []
    names = texts[:-1] if texts[0] else texts[1:]
    return [Person(name, address) for name, address in zip(names, addresses, strict=True)]


def _paired(cells: list[Person]) -> list[Person]:
    """Joins a name in a cell of its own to the next address, or to the last where the line goes "address, name"."""
    names_follow = bool(cells[0].email) and not any(cell.name and cell.email for cell in cells)
    people: list[Person] = []
    waiting: list[str] = []
    for cell in cells:
        if cell.email:
            name = ", ".join(part for part in [*waiting, cell.name] if part)
            people.append(Person(name, cell.email))
            waiting = []
        elif names_follow and not people[-1].name:
            people[-1] = people[-1]._replace(name=cell.name)
        else:
            waiting.append(cell.name)
    return people + [Person(name, "") for name in waiting]


def _name(text: str) -> str:
    """The text without the punctuation and white space that surround a name in a list."""
    return " ".join(PUNCTUATION.sub(" ", text).split()).strip(" ,:-")
