"""Stands in for an installed Triton, when this folder is on PYTHONPATH.

Its compiler is the agent's own, with a second hidden parameter as Triton has. A kernel's name says
what goes wrong with it. STAND_IN_RELEASE sets its version, or makes its import hang.
"""

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

__version__ = os.environ.get("STAND_IN_RELEASE", "3.6.0")
if __version__ == "hangs":
    time.sleep(1000)

AGENT = os.readlink(f"/proc/{os.getppid()}/exe")


def to_ptx(module, metadata):
    name = re.search(r"tt\.func public @(\w+)", module.text)[1]
    if name == "hangs":
        time.sleep(1000)
    if name == "dies":
        os._exit(7)
    if name == "refused":
        os.write(2, b"kernel.ttir:3:1: error: no such layout\n")
        raise RuntimeError("PassManager::run failed")
    text = module.text.replace("arith.addf", "arith.subf") if name == "wrong" else module.text
    command = [AGENT, "compile", "-", "--arch", str(metadata["target"].arch)]
    ptx = subprocess.run(command, input=text, text=True, capture_output=True, check=True).stdout
    if name == "faults":
        ptx = ptx.replace("ret;", "trap;")
    metadata.update(name=name, shared=100_000, profile_scratch_size=128 * (name == "scratch"))
    options = ", ".join(f"{key}={metadata[key]}" for key in ("num_stages", "enable_fp_fusion"))
    return f"// {options}\n" + re.sub(r"(\.entry[^)]*)\)", r"\1, .param .u64 scratch)", ptx)


def make_backend(_target):
    return SimpleNamespace(
        parse_options=lambda given: SimpleNamespace(**{"num_ctas": 1, "num_stages": 3, **given}),
        load_dialects=lambda _context: None,
        add_stages=lambda stages, *_: stages.update(ptx=to_ptx, cubin=None),
    )


ir = SimpleNamespace(
    context=object,
    load_dialects=lambda _context: None,
    parse_mlir_module=lambda path, _context: SimpleNamespace(text=Path(path).read_text()),
)
sys.modules["triton._C.libtriton"] = SimpleNamespace(ir=ir)
sys.modules["triton.compiler"] = SimpleNamespace(make_backend=make_backend)
sys.modules["triton.backends.compiler"] = SimpleNamespace(
    GPUTarget=lambda _backend, arch, _warp_size: SimpleNamespace(arch=arch),
    Language=SimpleNamespace(TRITON=0),
)
