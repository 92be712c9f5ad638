"""The plain integers, which generated code imports. No foreign function can be called."""


class c_long:
    def __init__(self, value: int = 0) -> None:
        self.value = value


c_int = c_void_p = c_long
