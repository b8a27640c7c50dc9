"""What makes runs and reuses them: profiles, scene models, reprocessing and rescoring."""
