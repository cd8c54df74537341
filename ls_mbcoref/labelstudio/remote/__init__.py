"""A Label Studio server, through its SDK."""
