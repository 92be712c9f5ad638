"""Records what `kernelpad run` and an agent on the stand-in driver say to each other.

Usage: conversation.py SCRIPT FILE

The script is stopped, as by Ctrl+C, in the launch that follows its printing "Press Ctrl+C".
"""

import json
import select
import signal
import socket
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "agent"))
from agent_process import KERNELPAD, Agent  # noqa: E402
from socket_client import BINARY  # noqa: E402


def read(source, size):
    data = source.recv(size, socket.MSG_WAITALL) if size else b""
    if len(data) < size:
        raise EOFError
    return data


def pass_handshake(source, sink):
    text = b""
    while not text.endswith(b"\r\n\r\n"):
        text += read(source, 1)
    sink.sendall(text)


def pass_frame(source, sink):
    """Gives its message, or None if it holds none."""
    head = read(source, 2)
    size = head[1] & 127
    length = read(source, {126: 2, 127: 8}.get(size, 0))
    mask = read(source, 4 if head[1] & 128 else 0)
    body = read(source, int.from_bytes(length) or size)
    sink.sendall(head + length + mask + body)
    if mask:
        body = bytes(byte ^ mask[at % 4] for at, byte in enumerate(body))
    return body if head[0] & 15 == BINARY else None


def describe(sender, message):
    end = 4 + int.from_bytes(message[:4], "little")
    entry, payload = {sender: message[4:end].decode()}, message[end:]
    kind = json.loads(entry[sender])["type"]
    if kind in ("load", "compile"):
        entry["ttir"] = payload.decode()
    elif payload and kind not in ("loaded", "compiled"):
        entry["hex"] = payload.hex()
    return entry


def relay(near, far, client):
    pass_handshake(near, far)
    pass_handshake(far, near)
    interrupts = False
    while True:
        ready = select.select([near, far, client.stdout], [], [], 2)[0]
        if interrupts and not ready:
            client.send_signal(signal.SIGINT)
        if client.stdout in ready:
            interrupts |= b"Press Ctrl+C" in client.stdout.readline()
        for sender, source, sink in [("client", near, far), ("agent", far, near)]:
            try:
                message = source in ready and pass_frame(source, sink)
            except EOFError:
                return
            if message:
                yield describe(sender, message)


def record(script):
    with Agent() as agent, socket.create_server(("127.0.0.1", 0)) as server:
        url = agent.url.replace(str(agent.port), str(server.getsockname()[1]), 1)
        words = [KERNELPAD, "run", script.name, "--agent", url, "--timings"]
        with (
            subprocess.Popen(words, cwd=script.parent, stdout=subprocess.PIPE, bufsize=0) as client,
            server.accept()[0] as near,
            socket.create_connection(("127.0.0.1", agent.port)) as far,
        ):
            return list(relay(near, far, client))


if __name__ == "__main__":
    entries = record(Path(sys.argv[1]))
    with open(sys.argv[2], "x") as file:
        file.writelines(json.dumps(entry) + "\n" for entry in entries)
