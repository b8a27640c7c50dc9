"""Reading names and addresses from a list that was pasted from a mail program, a spreadsheet or a note."""

import re
from typing import NamedTuple

ADDRESS = re.compile(r"""(?:mailto:)?(?!')([^\s<>,;:"()\[\]|]{1,64}@[^\s<>,;:"()\[\]|']*)""", re.IGNORECASE)
# An address that stands in for the name, as in `pat@h.org <pat@h.org>`.
ADDRESS_AS_NAME = re.compile(r"""["']?[^\s<>,;"']{1,64}@[^\s<>,;"']{1,255}["']?\s*(?=<[^<>]*@)""")
BRACKETED_NAME = re.compile(r"\s*\(([^()]*)\)")
PUNCTUATION = re.compile(r"""[<>()\[\]";|\s]+|(?<!\w)'|'(?!\w)""")
LIST_MARK = re.compile(r"^\s*(?:[-*•]|\d+[.)]|to:|cc:)\s+", re.IGNORECASE)
HEADING = re.compile(r"\b(?:names?|e-?mails?|address(?:es)?|nurses|이름|성명|이메일)\b", re.IGNORECASE)


class Person(NamedTuple):
    name: str
    email: str
    is_heading: bool = False


def people_in(text: str) -> list[Person]:
    """Each line has a name, an address, both, or several of both. Nothing is checked, and nothing is left out."""
    lines = [line for line in text.splitlines() if line.strip()]
    people = [person for line in lines for person in _people_on(LIST_MARK.sub("", line))]
    if len(people) > 1 and not people[0].email:
        is_above_addresses = len(people) > 2 and all(person.email for person in people[1:])
        has_columns = bool(re.search(r"[\t,;]", lines[0])) and bool(people[1].email)
        is_heading = is_above_addresses or has_columns or bool(HEADING.search(people[0].name))
        people[0] = people[0]._replace(is_heading=is_heading)
    return people


def _people_on(line: str) -> list[Person]:
    pieces = ADDRESS.split(ADDRESS_AS_NAME.sub("", line))
    texts, addresses = pieces[::2], [address.rstrip(".") for address in pieces[1::2]]
    if len(addresses) < 2:
        return [Person(_name(" ".join(texts)), "".join(addresses))]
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
