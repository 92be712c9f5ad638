"""TTIR for the tests that speak the protocol themselves."""


def module(parameters, body):
    return f"""module attributes {{kernelpad.num_warps = 1 : i32}} {{
      tt.func public @kernel({parameters}) {{
        {body}
        tt.return
      }}
    }}""".encode()


# Adds to the number that it is pointed at.
ADD = module(
    "%at: !tt.ptr<i32>, %step: i32",
    """%old = tt.load %at : !tt.ptr<i32>
    %new = arith.addi %old, %step : i32
    tt.store %at, %new : !tt.ptr<i32>""",
)

# Takes a lock and keeps it, so it ends only if it finds zero.
LOCK = module(
    "%at: !tt.ptr<i32>",
    """%free = arith.constant 0 : i32
    %held = arith.constant 1 : i32
    scf.while : () -> () {
      %old = tt.atomic_cas acq_rel, gpu, %at, %free, %held : (!tt.ptr<i32>, i32, i32) -> i32
      %busy = arith.cmpi ne, %old, %free : i32
      scf.condition(%busy)
    } do {
      scf.yield
    }""",
)

# Each program logs 8,208 bytes.
PRINT = module(
    "",
    """%lanes = tt.make_range {start = 0 : i32, end = 1024 : i32} : tensor<1024xi32>
    tt.print "lane" {hex = false, isSigned = array<i32: 1>} : %lanes : tensor<1024xi32>""",
)

TOO_MANY_PARAMETERS = module(", ".join(f"%n{i}: i64" for i in range(600)), "")
