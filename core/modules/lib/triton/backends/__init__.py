"""The description of a compilation target."""
