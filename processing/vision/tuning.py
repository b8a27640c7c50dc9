"""Every value with which the stable method's tracker is tuned. Each run records them, with their version.

Unlike a profile's parameters, these shape the stored landmarks, so changing one means analysing the video again.
A body size is about a shoulder width. A share is from 0 to 1. What stays in the code is the networks' own geometry, the
proportions of a body, and the grades of evidence in room/evidence.py.
"""

from dataclasses import dataclass

VERSION = 3  # Raise it with any change to a value here, or to what the tracker does with one.


@dataclass(frozen=True)
class Tuning:
    """The tracker's values, each with what raising it does."""

    # When to look
    sample_seconds: float = 0.062  # between frames that are looked at. More is cheaper, and misses brief movements.
    survey_seconds: float = 0.6  # between surveys of a busy room. More is cheaper, and notices people later.
    first_check_seconds: float = 2  # until what seems settled is checked. More corrects a wrong guess later.
    last_check_seconds: float = 60  # between checks, once they have grown rare. More is cheaper in a still room.
    memory_seconds: float = 10  # of a gap in the video. More keeps who is who across longer ones.
    missing_seconds: float = 4  # for which someone out of sight may turn up again. More mixes people up more often.
    lost_seconds: float = 0.4  # for which an unseen pose is held. More bridges longer lapses with a stale one.
    most_of_picture: float = 0.6  # the share that is too large for a closer look. More spends more looks.

    # What counts as change
    least_contrast: float = 0.07  # of the local brightness. More ignores deeper shade, and faint limbs too.
    noise_margin: float = 7  # times the picture's noise. More ignores more grain, and faint limbs too.
    least_difference: float = 3  # grey levels, however clean the picture. More ignores coarser compression.
    edge_shift: float = 0.5  # thumbnail pixels that an edge may move. More ignores deeper breaths and tremor.
    shadow_margin: float = 1.5  # times all that, for change in the room. More ignores darker shadows.
    most_gain: float = 5  # times that a dim crop is brightened for the networks. More shows them more grain too.
    dark_level: float = 6  # grey levels that the brightest parts must reach. More gives up on dim rooms sooner.
    stir_share: float = 0.04  # of the pixels at a body part. More ignores larger twitches.
    arrival_share: float = 0.12  # of the pixels where a part or a person comes or goes. More doubts more jumps.
    intrusion_share: float = 0.006  # of the picture, changed by no one known. More overlooks larger newcomers.
    new_view_share: float = 0.2  # of the picture, changed when the camera has moved. More notices fewer moves.

    # What counts as a person or a bed
    least_score: float = 0.3  # of either detector's guess. More tries fewer guesses.
    sure_score: float = 0.9  # of a person's box that no pose confirms. More takes fewer coats for people.
    least_bed_score: float = 0.1  # of a guess that adds to a bed's evidence. More overlooks more hospital beds.
    bed_memory: float = 0.85  # of a bed's evidence, kept at each survey. More follows a moved bed more slowly.
    bed_evidence: float = 0.6  # the object detector's scores for one place, summed. More finds fewer beds.
    least_bed: float = 0.22  # of the picture's long side. More rules out larger chairs, and distant beds.
    bed_per_body: float = 0.6  # of the length of whoever lies on it. More rules out larger pillows, and short beds.
    same_bed: float = 0.6  # overlap of two guesses. More spreads one bed's evidence over more places.
    background: float = 0.3  # of the bed's length. More leaves larger people out, as being outside the room.
    found_presence: float = 0.8  # of a new pose, over several views. More finds fewer people, and fewer phantoms.
    kept_presence: float = 0.5  # of a pose that is being followed. More lets go of it sooner.
    clear_certainty: float = 0.66  # of a large new pose's head and shoulders. More gives up on milder blur.
    least_body_pixels: float = 16  # in a body size. More gives up on larger people; in fewer, any blob is a person.
    same_person: float = 0.6  # of a box, lying on someone known. More splits one person in two more often.
    enclosed_share: float = 0.9  # of a box, for it to lie within another. More takes fewer for parts of someone.

    # The mattress in a bed's box, whose lower part is frame and legs
    mattress: float = 0.25  # half heights above the box's middle. More takes more of its lower part for floor.
    headroom: float = 4 / 3  # times as far up from there as down. More suits a lower camera.
    side_view: float = 1.8  # times wider than high, from which on no one upright lies along it. More trusts more.

    # Who is who
    lying_degrees: float = 50  # of the trunk from upright. More takes fewer reclining people to be lying.
    straight_degrees: float = 36  # that a straight knee or hip may bend. More takes more sitting people to stand.
    pitch_degrees: float = 15  # that a body points at the camera or away. More decides fewer postures by that.
    overhang: float = 0.6  # body sizes that feet may be below the bed. More takes a chair in front for the bed.
    lying_reach: float = 0.82  # of the way to the mattress's edge. More takes more falls for lying at the edge.
    walking_step: float = 1.2  # body sizes that the hips must go to leave a spot. More takes pacing for staying.
    claim_seconds: float = 0.6  # in which a claim to be the patient follows the evidence. More is slower and surer.
    claim_margin: float = 0.1  # over anyone else's claim. More corrects a wrong guess less readily.
    staying_seconds: float = 15  # in one spot, after which staying speaks for someone who came on foot
    admission_seconds: float = 60  # the same, with no bed in the picture. More keeps a lone newcomer staff for longer.

    # The patient's limbs
    seen_certainty: float = 0.6  # of a heatmap; imagined hands reach 0.56. More takes more limbs to be guessed.
    hand_presence: float = 0.9  # by the hand network. More confirms fewer hands, and fewer folds of cloth.
    size_samples: int = 25  # of which the median is the body size. More is steadier, and slower to follow her nearer.
    jump: float = 0.25  # body sizes. A longer step, or a wider disagreement of views, needs more proof.
    leap: float = 0.7  # body sizes, farther than a hand goes in one sample. More believes longer leaps.
    near_face: float = 0.8  # body sizes, within which a hand must be seen to arrive or to be there
    insisting_seconds: float = 0.25  # before a leap to the face is believed among staff. More misses brief reaches.
    colour_tolerance: float = 0.09  # of a hand's brightness. More takes more of a nurse's hands for the patient's.


TUNING = Tuning()
