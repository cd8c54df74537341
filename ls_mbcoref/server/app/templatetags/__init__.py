"""Django finds template filters only in a package of this name."""
