"""Our Django app: the study protocol, people, and what an annotator may reach."""
