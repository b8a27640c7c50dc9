"""From landmarks to alarms: the events, the profiles, each method's rules, and their results."""
