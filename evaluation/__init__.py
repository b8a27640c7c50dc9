"""Studies in which nurses rate clips and their alarms: the design, the raters, the rating pages and the demo."""
