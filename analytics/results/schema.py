"""The types of a study's results. As JSON they are what the API returns and what a saved report stores.

Saved reports must open in every later version, so a field that is added needs a default. No Django is imported, so
that `aura agreement` can use the types too.
"""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from evaluation.design.questionnaire import Part, Question

from ..stats.metrics import Interval, Metric

FORMAT = 2  # of the results. Those that 0.1.0 saved have no such key, and count as 1.

Metrics = dict[str, Metric]  # by the names in `stats.metrics.RATIOS`
Basis = Literal["majority", "adjudicated", "imported", "tie", "no_quorum", "missing"]  # of a label, or of its absence


class Record(BaseModel):
    """The base of all these types. Each is checked when it is made, and never changes."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def as_json(self) -> dict[str, Any]:
        """Its values as JSON. Defaults are left out, so that a saved report comes back just as it was stored."""
        return self.model_dump(mode="json", exclude_unset=True)


# The study and its sample


class Design(Record):
    """The study's settings that bear on its results."""

    protocol: str
    purpose: str
    raters_per_clip: int | None
    repeats: int
    label_source: str
    quorum: int
    profiles: list[str]  # that scored the clips


class Flow(Record):
    """How many clips, raters and answers there are at each step of the study."""

    clips: int
    raters_invited: int
    raters_consented: int
    raters_finished: int
    raters_withdrawn: int
    raters_with_answers: int
    answers: int
    showings_that_would_not_play: int


class AttributeValue(Record):
    """How many of the clips have one value of an attribute."""

    value: str
    n: int
    share: float


class Attribute(Record):
    """One block of the paper's Table 1."""

    attribute: str
    title: str
    values: list[AttributeValue]


# What the raters answered


class IccForm(Record):
    """One form of the intraclass correlation, as `stats.icc.Icc` has it, with its reading in words."""

    value: float | None
    ci: tuple[float | None, float | None] | None
    f: float | None
    df1: int | None
    df2: int | None
    p: float | None
    note: str
    reading: str


class Reliability(Record):
    """How well raters agree on one item."""

    targets: int
    raters: int
    ratings: int
    unrated_targets: int
    k: float | None  # the harmonic mean of the raters per target
    q: float | None = None  # how far the targets differ in their raters; since format 2
    icc: dict[str, IccForm]
    alpha: dict[str, float | None]  # Krippendorff's, by the level of measurement
    ac1: float | None
    ac2: float | None
    percent_agreement: float | None
    note: str


class TableReliability(Reliability):
    """The reliability of a table from another tool, with how the table was read."""

    rater_names: list[str]
    left_out: dict[str, str]  # by the name of a row or column, what it was taken for


class Item(Record):
    """Names the question that a summary is of."""

    key: str
    label: str
    part: Part


class RatingItem(Item):
    """The ratings of one statement. Of one about clips, the spread is that of the clips' means."""

    counts: list[int]  # of each rating from 1 to 5
    cannot_judge: int
    n: int
    mean: float | None
    sd: float | None
    lowest: float | None
    highest: float | None
    # Only for a statement about clips:
    reliability: Reliability | None = None
    sd_within_clips: float | None = None


class Option(Record):
    """How often one option was picked."""

    key: str
    text: str
    n: int


class ChoiceItem(Item):
    """The answers to one question with options."""

    n: int
    options: list[Option]


class EventItem(Item):
    """The agreement of the blind answers to whether an event happened."""

    reliability: Reliability


class Consistency(Record):
    """How one rater's two showings of the repeated clips compare."""

    pairs: int
    same: float | None  # the share of the pairs
    mean_gap: float | None  # points on the scale


class RaterRow(Record):
    """One rater, by pseudonym."""

    rater: str
    is_simulated: bool
    ratings: int
    leniency: dict[str, float | None]  # by part, the points by which this rater is above the others
    repeats: Consistency


# The alarms against the labels


class Judgement(Record):
    """One event in one clip: the system's verdict beside the reference label."""

    verdict: str
    start: float | None  # of the first alarm, in seconds
    label: bool | None
    basis: Basis
    yes: int  # votes
    no: int
    onset: float | None  # the median of those that raters marked, in seconds
    cell: str  # tp, fp, fn, tn, unobservable or unlabelled


class ClipRow(Record, extra="allow"):
    """One clip. Beside these fields it has a Judgement under each event's key."""

    __pydantic_extra__: dict[str, Judgement]

    clip: str  # its code, such as C01
    number: int
    name: str
    run: str
    video: str
    attributes: dict[str, str]

    @property
    def judgements(self) -> dict[str, Judgement]:
        """By event."""
        return self.__pydantic_extra__


class LabelCounts(Record):
    """How many clips have each label for one event."""

    positive: int
    negative: int
    unlabelled: int


class Labelled(Record):
    """One event's labels, and how they came about."""

    labels: LabelCounts
    bases: dict[Basis, int]


class Confusion(Record):
    """The labelled clips that the system could observe."""

    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def total(self) -> int:
        """All four cells together."""
        return self.tp + self.fp + self.fn + self.tn


class Unobserved(Record):
    """The labelled clips that the system could not observe, by their label."""

    positive: int
    negative: int

    @property
    def total(self) -> int:
        """Those with either label."""
        return self.positive + self.negative


class Delay(Record):
    """The seconds from the raters' onset to the alarm, in the true positives."""

    n: int
    unpaired: int = 0  # clips in which no alarm belongs to the onset; since format 2
    quartiles: list[float] | None  # with the least before them and the most after


class Subgroup(Record):
    """The performance on the clips with one value of an attribute."""

    attribute: str
    value: str
    clips: int
    n: int  # those that are labelled
    positives: int
    negatives: int
    metrics: dict[str, float | None]
    recall_wilson: Interval | None


class Performance(Labelled):
    """One profile's alarm for one event, against the labels."""

    confusion: Confusion
    unobservable: Unobserved
    metrics: Metrics
    observed_only: Metrics = {}  # since format 2
    worst_case: Metrics = {}  # only in format 1
    coverage: float | None = None  # the share of the labelled clips that were observed; since format 2
    delay: Delay
    subgroups: list[Subgroup]


class Unpooled(Labelled):
    """In place of a Performance where several profiles scored the clips. Its metrics are blank."""

    metrics: Metrics


class ProfilePerformance(Record):
    """One of several profiles, on the clips that it scored."""

    profile: str
    clips: list[int]  # their numbers
    alarms: dict[str, Performance]  # by event


# Robustness


class Estimates(Record):
    """The metrics without intervals."""

    accuracy: float | None
    precision: float | None
    recall: float | None
    specificity: float | None
    f1: float | None
    n: int  # labelled clips


class CurvePoint(Estimates):
    """The metrics at one threshold."""

    threshold: float


class Setting(Record, extra="allow"):
    """One row of the paper's Table 10. Beside its name it has Estimates under each event's key."""

    __pydantic_extra__: dict[str, Estimates]

    setting: str

    @property
    def estimates(self) -> dict[str, Estimates]:
        """By event."""
        return self.__pydantic_extra__


class Comparison(Record):
    """A profile's alarm for one event, against the alarm that was rated on the same clips."""

    rated: Estimates
    this: Estimates
    unobservable: int  # labelled clips, under this profile
    difference: Metrics


class Robustness(Record):
    """One robustness analysis, against the present labels."""

    profile: str
    robustness: list[Setting]
    curves: dict[str, list[CurvePoint]]  # by event
    comparison: dict[str, Comparison]  # by event; empty where the rated alarms are of several profiles
    comparison_by_profile: dict[str, dict[str, Comparison]] = {}


class Results(Record):
    """All of a study's numbers. They hold no free text, and no one rater's demographics."""

    format: int = 1
    name: str
    made_at: str  # ISO 8601, in UTC
    seed: int
    resamples: int
    versions: dict[str, str]  # by package
    versions_of_runs: list[str] = []  # of AURA; since format 2
    design: Design
    questions: list[Question]
    scale: list[str]
    simulated_raters: int
    flow: Flow
    composition: list[Attribute]
    likert: list[RatingItem]
    choices: list[ChoiceItem]
    events: list[EventItem]
    raters: list[RaterRow]
    alarms: dict[str, Performance | Unpooled]  # by event
    by_profile: list[ProfilePerformance] = []  # empty where one profile scored every clip
    sweeps: list[Robustness]  # under the name that the API has for robustness analyses
    clips: list[ClipRow]

    @property
    def performance_by_profile(self) -> dict[str, dict[str, Performance]]:
        """By profile and then by event. Where one profile scored every clip, its name here is blank."""
        if self.by_profile:
            return {scored.profile: scored.alarms for scored in self.by_profile}
        return {"": {key: found for key, found in self.alarms.items() if isinstance(found, Performance)}}

    def labels_with_basis(self, basis: Basis) -> int:
        """How many labels, of all events together, came about in this way."""
        return sum(found.bases.get(basis, 0) for found in self.alarms.values())
