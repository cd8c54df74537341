"""Documents to and from Label Studio: tasks, results and projects."""
