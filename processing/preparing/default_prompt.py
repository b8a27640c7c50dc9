"""The prompt template that every researcher starts from. It has the parts of the paper's Figure 4."""

TEXT = """\
Setting: a dimly lit intensive care bay with a ventilator, a vital-signs monitor, infusion pumps and wall gas outlets.
Patient: one {racial_appearance} {gendered_appearance} adult on a hospital bed with its rails up. A breathing tube is \
taped at the mouth and runs to the ventilator.
Camera: a locked-off surveillance view, {camera_angle}, {full_body_visibility}. No pan, zoom or cut.
Action: {behaviour}
Others: {medical_staff}"""

SLOTS = {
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
