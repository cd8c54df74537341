"""Transcripts: lines of `Name: words`, and subtitles. Turns in a table are read in `tables/`."""
