"""The bed and the people in the room, and which of them is the patient."""
