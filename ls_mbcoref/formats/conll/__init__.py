"""CoNLL-2012 and CorefUD: a word a line, with brackets around the mentions."""
