"""Only `packaging.version` is here."""
