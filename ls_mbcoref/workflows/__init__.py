"""What a user asks for. The public API is these, and each command calls one of them."""
