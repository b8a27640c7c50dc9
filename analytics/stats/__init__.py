"""The statistics, as plain functions on arrays: agreement, consensus, accuracy and study size. No Django."""
