"""Reading names and addresses from a pasted list."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.raters.pasted_people import people_in

KIM, LEE = ("Kim", "a@h.org"), ("Lee", "b@h.org")


@pytest.mark.parametrize(
    ("pasted", "people"),
    [
        ("pat@h.org <pat@h.org>", [("", "pat@h.org")]),
        ("'a@h.org' <a@h.org>; \"b@h.org\" <b@h.org>", [("", "a@h.org"), ("", "b@h.org")]),
        ("a@h.org (Kim), b@h.org (Lee)", [KIM, LEE]),
        ("a@h.org, b@h.org (Lee)", [("", "a@h.org"), LEE]),
        ("Kim <a@h.org>, b@h.org (Lee)", [KIM, LEE]),
        ("Kim (a@h.org), Lee (b@h.org)", [KIM, LEE]),
        ("To: Kim <a@h.org>; Lee <b@h.org>;", [KIM, LEE]),
        ("a@h.org, Kim, b@h.org, Lee", [KIM, LEE]),
        ("Kim <a@h.org>, b@h.org", [KIM, ("", "b@h.org")]),
        ("Kim <a@h.org>, b@h.org, Night shift", [KIM, ("", "b@h.org"), ("Night shift", "")]),
        ('"Kim, A" <a@h.org>, Lee, B <b@h.org>', [("Kim, A", "a@h.org"), ("Lee, B", "b@h.org")]),
        ("Kim\ta@h.org\r\n\r\nb@h.org;Lee", [KIM, LEE]),
        ("1. Kim - a@h.org\n- Lee: mailto:b@h.org.", [KIM, LEE]),
        ("O'Neil <o'neil@h.org>", [("O'Neil", "o'neil@h.org")]),
        ("Bay 1\nBay 2", [("Bay 1", ""), ("Bay 2", "")]),
        ("Bay 1\nLee <b@h.org>", [("Bay 1", ""), LEE]),
        ("Name\tEmail\nKim\ta@h.org", [KIM]),
        ("Night shift\n\nName,Email,Ward\nKim,a@h.org,3 West\n,,\nLee,b@h.org,\n", [KIM, LEE]),
        ("a@h.org Kim, b@h.org Lee, c@h.org", [KIM, LEE, ("", "c@h.org")]),
        ("a@h.org, Lee <b@h.org>, Bay 1", [("", "a@h.org"), LEE, ("Bay 1", "")]),
        ("Kim <a@h.org> and Lee <b@h.org>", [KIM, LEE]),
        ("Kim a@h.org Lee b@h.org", [KIM, LEE]),
        ("Bay 1, Bay 2, Bay 3", [("Bay 1", ""), ("Bay 2", ""), ("Bay 3", "")]),
        ("Kim\na@h.org\nLee\nb@h.org", [KIM, LEE]),
        ("Kim, A\nLee, B, b@h.org", [("Kim, A", ""), ("Lee, B", "b@h.org")]),
        ("Nurse\nNurse 1", [("Nurse 1", "")]),
        ("\ufeffKim a@h.org\u200b", [KIM]),
        ("Nom;Courriel\nKim;a@h.org", [KIM]),
        ("Courriel\na@h.org\nb@h.org", [("", "a@h.org"), ("", "b@h.org")]),
        ("이름\n간호사 1", [("간호사 1", "")]),
    ],
)
def test_a_pasted_list_is_understood(pasted, people):
    assert [(person.name, person.email) for person in people_in(pasted) if not person.is_heading] == people


@given(st.text(" ,;\t\n<>()\"'@ab.", max_size=40))
def test_any_text_is_read_and_only_an_address_is_taken_for_one(text):
    assert all("@" in person.email for person in people_in(text) if person.email)
