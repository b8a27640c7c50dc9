"""Who the patient is and whether she is in bed, for people who are moved about by script."""

import math

import pytest

from processing.vision.pose.box import Box
from processing.vision.room.bed import Bed
from processing.vision.room.objects import Guess
from processing.vision.room.roles import Roles, State

from .figures import BED, PICTURE, lying, person, sitting, standing, view_at

ON_THE_FLOOR = lying(y=330)


class Ward:
    def __init__(self, *people, bed=BED):
        self.bed = Bed(PICTURE, None)
        if bed:
            self.find_bed(bed)
        self.roles = Roles(self.bed, PICTURE)
        self.people = list(people)
        self.time = 0

    def find_bed(self, box):
        self.bed.consider([Guess(1, box)], occupant=None, is_new_view=False)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.roles.update(self.time, [someone for someone in self.people if someone.is_in_sight])
            self.time += 0.1
        return self.roles

    def move(self, someone, pose, seconds=2):
        someone.place(view_at(self.time), PICTURE, pose)
        return self.wait(seconds)

    def enter(self, pose):
        self.people.append(person(pose, time=self.time, came_in=True))
        return self.people[-1]


@pytest.fixture
def patient():
    return person(lying())


@pytest.fixture
def ward(patient):
    occupied = Ward(patient)
    occupied.wait(2)
    return occupied


def test_someone_lying_in_the_bed_is_the_patient_at_once(patient):
    assert Ward(person(standing()), patient).wait(0.1).patient is patient


def test_someone_standing_by_an_empty_bed_never_becomes_the_patient():
    assert Ward(person(standing())).wait(120).state is State.VACANT


def test_someone_on_a_chair_nearer_the_camera_is_not_the_patient():
    assert Ward(person(sitting(y=275))).wait(5).patient is None


def test_someone_crouching_at_the_bed_is_not_the_patient():
    empty = Ward()
    empty.enter(sitting(knee=130))
    assert empty.wait(5).patient is None


@pytest.mark.parametrize("pose", [lying(), sitting()], ids=["lies", "sits"])
def test_someone_who_walks_in_and_gets_on_the_bed_becomes_the_patient(pose):
    empty = Ward()
    newcomer = empty.enter(standing())
    empty.wait(2)
    assert empty.move(newcomer, pose, 1).patient is newcomer


def test_getting_in_is_no_exit():
    empty = Ward()
    newcomer = empty.enter(standing())
    assert math.isnan(empty.wait(2).off_bed)
    assert empty.move(newcomer, lying()).off_bed == 0


@pytest.mark.parametrize("pose", [lying(y=200), sitting()], ids=["leans over", "sits"])
def test_a_nurse_on_the_bed_does_not_replace_the_patient(pose, ward, patient):
    ward.move(patient, sitting(x=300))
    nurse = ward.enter(pose)
    roles = ward.wait(30)
    assert (roles.patient, roles.staff_among(ward.people)) == (patient, [nurse])


def test_a_wrong_first_guess_gives_way_to_someone_found_lying(patient):
    mistaken = Ward(person(sitting()))
    mistaken.wait(2)
    mistaken.people.append(patient)
    assert mistaken.wait(0.1).patient is patient


def test_a_wrong_first_guess_is_dropped_when_the_bed_is_found():
    nurse = person(standing(x=330))
    no_bed_yet = Ward(nurse, bed=None)
    assert no_bed_yet.wait(10).patient is nurse
    no_bed_yet.find_bed(BED)
    assert no_bed_yet.wait(1).patient is None


def test_two_equal_claims_leave_it_undecided():
    assert Ward(person(lying(y=195)), person(lying(y=235))).wait(2).state is State.UNDECIDED


def test_a_lone_person_with_no_bed_stays_the_patient_when_she_walks():
    lone = person(standing(x=320))
    no_bed = Ward(lone, bed=None)
    no_bed.wait(10)
    assert no_bed.move(lone, standing(x=500), 5).patient is lone


def test_someone_who_walks_into_a_room_with_no_bed_is_staff_for_a_minute():
    no_bed = Ward(bed=None)
    newcomer = no_bed.enter(standing(x=320))
    assert no_bed.wait(55).patient is None
    assert no_bed.wait(10).patient is newcomer


def test_an_undetected_bed_is_where_the_patient_lies(patient):
    no_bed = Ward(patient, bed=None)
    no_bed.wait(2)
    assert no_bed.move(patient, ON_THE_FLOOR).state is State.OUT_OF_BED


def test_the_patient_in_a_second_bed_is_not_staff(patient):
    neighbour = person(lying(y=60))
    assert Ward(patient, neighbour).wait(2).staff_among([patient, neighbour]) == []


def test_a_scene_models_patient_overrules_the_evidence(patient):
    marked = person(standing(x=560))
    watched = Ward(patient, marked)
    watched.roles.marked = marked.box
    assert watched.wait(1).patient is marked


@pytest.mark.parametrize("pose", [ON_THE_FLOOR, standing()], ids=["falls", "stands up"])
def test_the_patient_who_leaves_the_bed_stays_the_patient(pose, ward, patient):
    roles = ward.move(patient, pose, 30)
    assert (roles.patient, roles.state, roles.off_bed) == (patient, State.OUT_OF_BED, 1)


@pytest.mark.parametrize("pose", [lying(y=235), sitting(), sitting(x=440)], ids=["rolls", "sits up", "at the edge"])
def test_moving_on_the_bed_is_no_exit(pose, ward, patient):
    assert ward.move(patient, pose).off_bed < 0.5


def test_a_fall_is_seen_by_her_box_alone(ward, patient):
    patient.place(view_at(ward.time), Box(230, 300, 420, 355), None)
    assert ward.wait(0.1).off_bed == 1


def test_the_exit_ends_when_she_gets_back_in(ward, patient):
    ward.move(patient, standing())
    roles = ward.move(patient, lying())
    assert (roles.state, roles.off_bed) == (State.IN_BED, 0)


def test_she_is_no_longer_the_patient_once_she_has_left_the_picture(ward, patient):
    ward.move(patient, standing(x=600))
    patient.lose_sight()
    assert ward.wait(6).state is State.VACANT


def test_the_next_person_in_the_bed_is_the_patient(ward, patient):
    ward.move(patient, standing(x=600))
    newcomer = ward.enter(lying())
    assert ward.wait(1.5).patient is newcomer


def test_a_patient_who_vanishes_in_bed_is_not_taken_to_have_left_it(ward, patient):
    patient.lose_sight()
    roles = ward.wait(10)
    assert roles.patient is patient
    assert math.isnan(roles.off_bed)
