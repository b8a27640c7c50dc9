"""Balanced batches of prompts for a video generator, from a template with slots."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import product
from math import prod

from django.core.exceptions import ValidationError
from django.db.models import Max

from accounts.access import require_researcher
from accounts.audit import record
from accounts.models import User

from ..models import Prompt, PromptTemplate, Video
from ..storage.bulk import write_in_turns
from .attributes import TABLE_1, title_of

SLOT = re.compile(r"\{(\w+)\}")
MOST_COMBINATIONS = 20_000

Slots = Mapping[str, list[list[str]]]  # by attribute, its options as [value, wording]

# The template that every researcher starts from. It has the parts of the paper's Figure 4.
DEFAULT_TEXT = """\
Setting: a dimly lit intensive care bay with a ventilator, a vital-signs monitor, infusion pumps and wall gas outlets.
Patient: one {racial_appearance} {gendered_appearance} adult on a hospital bed with its rails up. A breathing tube is \
taped at the mouth and runs to the ventilator.
Camera: a locked-off surveillance view, {camera_angle}, {full_body_visibility}. No pan, zoom or cut.
Action: {behaviour}
Others: {medical_staff}"""

DEFAULT_SLOTS = {
    "gendered_appearance": [["Male", "male"], ["Female", "female"]],
    "racial_appearance": [["Black", "Black"], ["Asian", "Asian"], ["White", "White"], ["Hispanic/Latino", "Latino"]],
    "behaviour": [
        ["Movement", "The patient lifts one hand, little by little, and takes hold of the tube."],
        ["Movement", "The patient lies quiet at first, then tosses and fidgets with both arms."],
        ["Calm", "The patient sleeps and does not stir."],
    ],
    "camera_angle": [
        ["Vertical", "from high above the foot of the bed"],
        ["Diagonal", "from a corner of the ceiling"],
        ["Horizontal", "from beside the bed"],
    ],
    "full_body_visibility": [["No", "showing the patient from the waist up"], ["Yes", "showing the whole body"]],
    "medical_staff": [
        ["None", "Nobody else is in the picture."],
        ["Interaction", "A nurse steps in and checks the tube."],
        ["Presence", "A nurse stands by the monitor and does not touch the patient."],
    ],
}


def template_of(user: User) -> PromptTemplate:
    """The template that the user saved last, or an unsaved default one."""
    saved = PromptTemplate.objects.filter(owner=user).first()
    return saved or PromptTemplate(owner=user, text=DEFAULT_TEXT, slots=DEFAULT_SLOTS)


def balanced_batch(
    values: Mapping[str, list[str]], have: Iterable[Mapping[str, str]], count: int, chance: random.Random
) -> list[dict[str, str]]:
    """`count` combinations of the attributes' `values`, in which each attribute's values come equally often.

    Of the combinations that keep it so, the rarest among `have` goes first, and `chance` breaks ties.
    """
    combinations = [tuple(zip(values, choice, strict=True)) for choice in product(*values.values())]
    chance.shuffle(combinations)
    held = Counter(tuple((attribute, known.get(attribute)) for attribute in values) for known in have)
    held_values = Counter(pair for combination in held.elements() for pair in combination)
    used: Counter[tuple[str, str]] = Counter()
    batch: list[dict[str, str]] = []
    for _ in range(count):
        # The values that have not had their turn in their attribute's present round.
        due = {
            (attribute, value)
            for attribute, options in values.items()
            for value in options
            if used[attribute, value] == len(batch) // len(options)
        }
        best = min(
            filter(due.issuperset, combinations),
            key=lambda pairs: (held[pairs], sum(held_values[pair] for pair in pairs)),
        )
        used.update(best)
        held[best] += 1
        batch.append(dict(best))
    return batch


def make_prompts(*, by: User, text: str, slots: Slots, count: int) -> list[Prompt]:
    """Saves the template, and adds and returns `count` prompts from it, which fill the gaps in the library.

    Refuses a slot that is unknown or has no options, and too many combinations.
    """
    require_researcher(by)
    values = _values_of_slots(text, slots)
    template, _ = PromptTemplate.objects.update_or_create(owner=by, defaults={"text": text, "slots": slots})
    have = _attributes_held_or_on_order(by)
    combinations = balanced_batch(values, have, count, random.Random(_last_number(by)))
    prompts = _worded_prompts(by, text, slots, combinations)
    write_in_turns(prompts, partial(_number_and_save, by))
    record(by, "made prompts", template, str(count))
    return prompts


def _values_of_slots(text: str, slots: Slots) -> dict[str, list[str]]:
    """For each attribute that has a slot in the text, its distinct values. Refuses an unfit template."""
    used = list(dict.fromkeys(SLOT.findall(text)))
    for attribute in used:
        if attribute not in TABLE_1:
            raise ValidationError(f"{{{attribute}}} is not a slot. The slots are: {', '.join(TABLE_1)}.")
        if not slots.get(attribute):
            raise ValidationError(f"{title_of(attribute)} is in the template, but has no options.")
    values = {attribute: list(dict.fromkeys(value for value, _ in slots[attribute])) for attribute in used}
    if prod(map(len, values.values())) > MOST_COMBINATIONS:
        raise ValidationError(f"The options make more than {MOST_COMBINATIONS:,} combinations.")
    return values


def _attributes_held_or_on_order(user: User) -> list[dict[str, str]]:
    """Those of each video that was not rejected, and of each prompt that has no video yet."""
    in_library = Video.objects.visible_to(user).exclude(screened=Video.Screened.REJECTED)
    on_order = user.prompts.filter(videos=None)
    return [*in_library.values_list("attributes", flat=True), *on_order.values_list("attributes", flat=True)]


def _worded_prompts(owner: User, text: str, slots: Slots, combinations: list[dict[str, str]]) -> list[Prompt]:
    """An unsaved prompt for each combination. The wordings of one value take turns."""
    turns: Counter[tuple[str, str]] = Counter()
    prompts = []
    for attributes in combinations:
        words = {}
        for attribute, value in attributes.items():
            wordings = [wording for option, wording in slots[attribute] if option == value]
            words[attribute] = wordings[turns[attribute, value] % len(wordings)]
        turns.update(attributes.items())
        prompts.append(Prompt(owner=owner, text=_filled(text, words), attributes=attributes))
    return prompts


def _number_and_save(by: User, batch: Sequence[Prompt]) -> None:
    owner = User.objects.select_for_update().get(pk=by.pk)  # so that two requests cannot take the same numbers
    for number, prompt in enumerate(batch, _last_number(owner) + 1):
        prompt.number = number
    Prompt.objects.bulk_create(batch)


def _last_number(owner: User) -> int:
    return owner.prompts.aggregate(last=Max("number"))["last"] or 0


def _filled(text: str, words: Mapping[str, str]) -> str:
    return SLOT.sub(lambda slot: words[slot[1]], text)
