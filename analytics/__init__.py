"""Labels, results and reports: what a study's answers and alarms add up to."""
