"""Documents to and from Label Studio's tasks, with no network."""
