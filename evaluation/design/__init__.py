"""What a researcher decides about a study: its settings, team, clips, questionnaire, consent text and labels."""
