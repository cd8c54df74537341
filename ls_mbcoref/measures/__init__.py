"""What a study's annotations say: agreement, time, resolver scores, and the report."""
