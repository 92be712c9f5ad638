# imported by the scripts beside it


def fails(action, kind, message=None):
    """Checks that `action()` raises exactly `kind`, with a text that starts with `message`."""
    try:
        action()
    except BaseException as error:
        assert type(error) is kind, repr(error)
        assert message is None or str(error).startswith(message), str(error)
        return error
    raise AssertionError(f"no {kind.__name__} was raised")
