"""The consent text that a new study starts with. The researcher adapts it to the study's ethics approval."""

DEFAULT_CONSENT = """\
This study asks how well a video system notices when a patient in intensive care reaches for the breathing tube or \
becomes agitated. You will watch short clips and give your opinion of them and of the system's alarms. Some clips may \
show a patient in distress.

Taking part is voluntary. Neither your choice nor your answers will affect your work.

We store your answers, when you gave them, how long you spent on each clip and how much of it you played. If your \
invitation carried your name or email address, the study's researchers and the site's admins can see them beside your \
answers. Other raters never can. Results are published under a number, never under your name.

Please do not record the clips or show them to anyone. If you have questions, ask the researcher who invited you."""

# The consent form's last paragraph, by `Study.OnWithdrawal`.
WITHDRAWAL = {
    "erase": "You may withdraw at any time, without giving a reason. Your name, address and answers are then erased. "
    "Figures that were already saved in a report or published cannot be recalled.",
    "keep": "You may withdraw at any time, without giving a reason. Your name and address are then erased. "
    "The answers you gave until then stay in the study, under a number.",
}
