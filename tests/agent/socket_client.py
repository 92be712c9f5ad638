"""A client that speaks docs/protocol.md byte by byte, so that tests can also break its rules."""

import http.client
import json
import socket
import struct

from agent_process import PATIENCE

TEXT, BINARY, CLOSE, PONG = 1, 2, 8, 10
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "a2VybmVscGFkIHRlc3RzIQ==",
}


def encode(kind, payload=b"", **fields):
    header = json.dumps({"version": 1, "type": kind, **fields}).encode()
    return struct.pack("<I", len(header)) + header + payload


def frame(message, opcode=BINARY):
    """With a mask of zeros, which changes nothing."""
    size = len(message)
    if size < 126:
        length = bytes([0x80 | size])
    elif size < 1 << 16:
        length = struct.pack(">BH", 0x80 | 126, size)
    else:
        length = struct.pack(">BQ", 0x80 | 127, size)
    return bytes([0x80 | opcode]) + length + bytes(4) + message


def address(allocation, offset=0):
    """As a script sees it."""
    return (allocation << 40) + (1 << 39) + offset


class Client:
    """A context manager. `status` is 101 if the agent has accepted the socket."""

    def __init__(self, agent, target=None, **headers):
        self.socket = socket.create_connection(("127.0.0.1", agent.port), timeout=PATIENCE)
        self._input = self.socket.makefile("rb")
        headers = {"Host": f"127.0.0.1:{agent.port}", **UPGRADE, **headers}
        lines = [f"GET {target or f'/socket?token={agent.token}'} HTTP/1.1"]
        lines += [f"{name}: {value}" for name, value in headers.items() if value is not None]
        self.socket.sendall("\r\n".join([*lines, "", ""]).encode())
        self.status = int(self._input.readline().split()[1])
        length = http.client.parse_headers(self._input).get("Content-Length", 0)
        self.reason = self._input.read(int(length)).decode()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.drop()

    def drop(self):
        self._input.close()
        self.socket.close()

    def send(self, kind, payload=b"", **fields):
        self.socket.sendall(frame(encode(kind, payload, **fields)))

    def receive(self):
        """The next reply's fields and its "payload", or None if the agent closes the socket."""
        first, size = self._input.read(2)
        if size >= 126:
            size = int.from_bytes(self._input.read(2 if size == 126 else 8))
        message = self._input.read(size)
        if first & 15 == PONG:
            return self.receive()
        if first & 15 == CLOSE:
            return None
        end = 4 + int.from_bytes(message[:4], "little")
        return {**json.loads(message[4:end]), "payload": message[end:]}

    def ask(self, kind, payload=b"", **fields):
        self.send(kind, payload, **fields)
        return self.receive()
