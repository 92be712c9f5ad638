"""Dynamo's settings. Scripts assign them; nothing is compiled, so none has an effect."""
