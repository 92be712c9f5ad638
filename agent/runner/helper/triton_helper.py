"""Compiles TTIR with an installed Triton, for the agent. It runs under the user's own Python.

Standard input is a socket that carries frames: four bytes of length, then that many. The first one
sent is Triton's release, or else empty and followed by the reason. Each request is a target in JSON
and then TTIR. Its reply is JSON, followed by a cubin unless it holds a `problem`.
"""

from __future__ import annotations

import json
import os
import re
import socket
import struct
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

LENGTH = struct.Struct("<I")
LAUNCH_OPTION = re.compile(r"kernelpad\.(\w+) = (\d+) : i32")
PARAMETERS = re.compile(r"\.entry\s+[\w$]+\s*\(([^)]*)\)")
COMPLAINT = re.compile(r"(?:error|fatal) *: (.*)|(assertion .*)", re.IGNORECASE)
FP8_DOT = re.compile(rb"(= tt\.dot [^:\n]*)(: tensor<[\dx]+f8)")
LONGEST_PROBLEM = 400


class Channel:
    def __init__(self) -> None:
        # The assembler must not inherit the socket, which would hide this process's end.
        self.socket = socket.socket(fileno=os.dup(0))
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self.input = self.socket.makefile("rb")

    def send(self, *messages: bytes) -> None:
        for message in messages:
            self.socket.sendall(LENGTH.pack(len(message)) + message)

    def receive(self) -> bytes:
        length = self.input.read(LENGTH.size)
        return self.input.read(*LENGTH.unpack(length)) if length else b""


def stages_for(path: Path, architecture: int) -> tuple[Any, dict[str, Any], dict[str, Any]]:
    """The module, its metadata and the steps of a launch's compilation.

    `triton.compile` would skip the first of them for a file, and use its cache on disk.
    """
    from triton._C.libtriton import ir
    from triton.backends.compiler import GPUTarget, Language
    from triton.compiler import make_backend

    target = GPUTarget("cuda", architecture, 32)
    backend = make_backend(target)
    given = {name: int(value) for name, value in LAUNCH_OPTION.findall(path.read_text("utf-8"))}
    options = backend.parse_options(
        {**given, "enable_fp_fusion": given.get("enable_fp_fusion") != 0}
    )
    context = ir.context()
    ir.load_dialects(context)
    backend.load_dialects(context)
    module = ir.parse_mlir_module(str(path), context)
    module.context = context
    stages: dict[str, Any] = {}
    backend.add_stages(stages, options, Language.TRITON)
    return module, {"target": target, **vars(options)}, stages


def compile_file(path: Path, architecture: int, cubin: bool) -> tuple[dict[str, Any], bytes]:
    import triton

    start = time.perf_counter()
    code, metadata, stages = stages_for(path, architecture)
    assemble = stages.pop("cubin")
    for stage in stages.values():
        code = stage(code, metadata)
    description = {
        "milliseconds": (time.perf_counter() - start) * 1000,
        "name": metadata["name"],
        "ptx": f"// Compiled by Triton {triton.__version__}\n{code}",
        "threads": 32 * metadata["num_warps"],
        "shared_bytes": metadata["shared"],
        "parameter_count": PARAMETERS.findall(code)[0].count(".param"),
        "maps": metadata.get("tensordesc_meta") or [],
        "scratch_bytes": metadata.get("global_scratch_size", 0),
        "profile_bytes": metadata.get("profile_scratch_size", 0),
        "cluster_size": metadata["num_ctas"],
    }
    return description, assemble(code, metadata) if cubin else b""


def explain(problem: Exception, log: str) -> str:
    """Triton's passes print their reasons, and raise only that they failed."""
    complaint = COMPLAINT.search(log)
    words = complaint[1] or complaint[2] if complaint else f"{type(problem).__name__}: {problem}"
    return " ".join(words.split())[:LONGEST_PROBLEM]


def with_located_function(ttir: bytes) -> bytes:
    """Triton's PTX names the function's file for every line, so that must be the script."""
    if b"\n#loc1 = " not in ttir:
        return ttir
    return ttir.replace(b"\n  }\n}\n", b"\n  } loc(#loc1)\n}\n", 1)


def with_default_fp8_sums(ttir: bytes, architecture: int) -> bytes:
    """From source, Triton lets sm_90 sum fp8 in fewer bits, and only then uses `wgmma` for it.

    A `dot` that has the script's own limit is left alone.
    """
    if architecture != 90:
        return ttir
    return FP8_DOT.sub(rb"\1{maxNumImpreciseAcc = %d : i32} \2" % (1 << 30), ttir)


def answer(target: dict[str, Any], ttir: bytes) -> list[bytes]:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as log:
        source = Path(folder) / "kernel.ttir"
        ttir = with_default_fp8_sums(ttir, target["architecture"])
        source.write_bytes(with_located_function(ttir))
        for stream in sys.stdout, sys.stderr:
            stream.flush()
            os.dup2(log.fileno(), stream.fileno())
        try:
            description, cubin = compile_file(source, **target)
            return [json.dumps(description).encode(), cubin]
        except Exception as problem:
            log.seek(0)
            words = explain(problem, log.read().decode(errors="replace"))
            return [json.dumps({"problem": words}).encode()]


def main() -> None:
    channel = Channel()
    # An environment that is not activated may keep Triton's assembler beside its Python.
    os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), os.path.dirname(sys.executable)])
    try:
        import triton

        channel.send(triton.__version__.encode())
    except Exception as problem:
        channel.send(b"", f"cannot import Triton: {explain(problem, '')}".encode())
        return
    while target := channel.receive():
        channel.send(*answer(json.loads(target), channel.receive()))


main()
