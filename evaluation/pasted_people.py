"""Reading names and addresses from a list that was pasted from a mail program, a spreadsheet or a note."""

import re
from typing import NamedTuple

ADDRESS = re.compile(r"""(?:mailto:)?(?!')([^\s<>,;:"()\[\]|]{1,64}@[^\s<>,;:"()\[\]|']*)""", re.IGNORECASE)
# An address that stands in for the name, as in `pat@h.org <pat@h.org>`.
ADDRESS_AS_NAME = re.compile(r"""["']?[^\s<>,;"']{1,64}@[^\s<>,;"']{1,255}["']?\s*(?=<[^<>]*@)""")
BRACKETED_NAME = re.compile(r"\s*\(([^()]*)\)")
PUNCTUATION = re.compile(r"""[<>()\[\]";|\s]+|(?<!\w)'|'(?!\w)""")
LIST_MARK = re.compile(r"^\s*(?:[-*•]|\d+[.)]|to:|cc:)\s+", re.IGNORECASE)
COLUMNS = re.compile(r"[\t,;]")
HEADING = re.compile(r"\b(?:names?|e-?mails?|address(?:es)?|nurses|이름|성명|이메일)\b", re.IGNORECASE)


class Person(NamedTuple):
    name: str
    email: str
    is_heading: bool = False


def people_in(text: str) -> list[Person]:
    """Each line has a name, an address, both, or several of both. Nothing is checked; headings are only marked."""
    lines = [LIST_MARK.sub("", line) for line in text.splitlines() if _name(line)]
    people = [person for line in lines for person in _people_on(line)]
    headings = _heading_count(lines)
    return [person._replace(is_heading=at < headings) for at, person in enumerate(people)]


def _heading_count(lines: list[str]) -> int:
    """How many of the first lines are a table's title and header, and no one's name."""
    has_address = [bool(ADDRESS.search(line)) for line in lines]
    if not any(has_address):
        return int(len(lines) > 1 and bool(HEADING.search(lines[0])))
    first = has_address.index(True)
    if sum(has_address) > 1 and all(has_address[first:]):
        return first
    return max(
        (at + 1 for at, line in enumerate(lines[:first]) if HEADING.search(line) or COLUMNS.search(line)), default=0
    )


def _people_on(line: str) -> list[Person]:
    pieces = ADDRESS.split(ADDRESS_AS_NAME.sub("", line))
    texts, addresses = pieces[::2], [address.rstrip(".") for address in pieces[1::2]]
    if len(addresses) < 2:
        # After a name and an address come other columns, such as the ward.
        name = next((text for text in texts if any(map(str.isalpha, text))), texts[0])
        return [Person(_name(name), "".join(addresses))]
    names = []
    for at in range(len(addresses)):
        bracketed = BRACKETED_NAME.match(texts[at + 1].lstrip(">"))
        if bracketed:
            texts[at + 1] = texts[at + 1].lstrip(">")[bracketed.end() :]
        names.append(_name(bracketed[1]) if bracketed else "")
    # What is left stands before each address, unless the line starts with an address and ends with a name.
    names_follow = not _name(texts[0]) and bool(_name(texts[-1]))
    beside = texts[1:] if names_follow else texts[:-1]
    people = [
        Person(_name(text) or name, address) for text, name, address in zip(beside, names, addresses, strict=True)
    ]
    if not names_follow and _name(texts[-1]):
        people.append(Person(_name(texts[-1]), ""))
    return people


def _name(text: str) -> str:
    return " ".join(PUNCTUATION.sub(" ", text).split()).strip(" ,:-")
