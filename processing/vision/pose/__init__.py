"""Where the patient's body is in each frame: `tracker` for the stable method, and `graph` for the paper's."""
