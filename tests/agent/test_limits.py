"""What a client can make the agent hold, as docs/agent.md states it."""

import http.client
import socket
import tempfile
import unittest
from pathlib import Path

import kernels
from agent_process import PATIENCE, ROOT, Agent
from socket_client import Client, address, encode, frame
from test_protocol import MIB, AgentTestCase, launch, start_endless_kernel


class ConnectionsTest(unittest.TestCase):
    def setUp(self):
        self.site = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.site / "index.html").write_text("<p>page")
        self.agent = self.enterContext(Agent("--web", self.site))

    def connect(self):
        return self.enterContext(socket.create_connection(("127.0.0.1", self.agent.port), PATIENCE))

    def response_to(self, request):
        connection = self.connect()
        connection.sendall(request)
        response = self.enterContext(http.client.HTTPResponse(connection))
        response.begin()
        return response

    def get(self, path, more=""):
        return self.response_to(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n{more}\r\n".encode())

    def test_clients(self):
        clients = [self.enterContext(Client(self.agent)) for _ in range(17)]
        self.assertEqual([client.status for client in clients], 16 * [101] + [503])
        self.assertIn("16 clients", clients[-1].reason)
        result = self.agent.run(ROOT / "examples/01_vector_add.py")
        self.assertEqual(result.returncode, 1)
        self.assertIn("has as many clients as it takes", result.stderr)

    def test_connections(self):
        for _ in range(255):
            self.connect()
        self.assertEqual(self.get("/").read(), b"<p>page")
        response = self.response_to(b"")
        self.assertEqual(response.status, 503)
        self.assertIn(b"256 connections", response.read())

    def test_the_header_of_a_request(self):
        self.assertEqual(self.get("/", f"Cookie: {'a' * 65_000}\r\n").status, 200)
        response = self.get("/", f"Cookie: {'a' * 65_600}\r\n")
        self.assertEqual(response.status, 431)
        self.assertIn(b"65536 bytes", response.read())

    def test_slow_readers_hold_no_whole_file(self):
        contents = bytes(range(251)) * (32 * MIB // 251)
        (self.site / "large").write_bytes(contents)
        before = self.agent.resident_bytes()
        responses = [self.get("/large") for _ in range(8)]
        self.assertLess(self.agent.resident_bytes() - before, len(contents))
        self.assertTrue(responses[0].read() == contents)

    def test_the_time_for_a_header(self):
        stalled = self.connect()
        stalled.sendall(b"GET / HTTP/1.1\r\n")
        self.assertEqual(self.get("/").status, 200)
        self.assertEqual(stalled.recv(1), b"")


class LogTest(AgentTestCase):
    def test_the_log_of_a_launch(self):
        self.client.ask("load", kernels.PRINT, hash="print")
        for programs, overflows in [(1022, False), (1023, True)]:
            reply = self.client.ask("launch", **launch("print", grid=[programs, 1, 1]))
            self.assertEqual(reply["log_overflowed"], overflows)
            self.assertLessEqual(len(reply["payload"]), 8 * MIB)


class HoldingsTest(AgentTestCase):
    """The requests wait behind an endless kernel, so the runner spends nothing on them."""

    def send_all(self, messages):
        self.client.socket.sendall(b"".join(map(frame, messages)))

    def assert_takes(self, messages, owed):
        start_endless_kernel(self.client)
        self.send_all([*messages, encode("stop")])
        kinds = {self.client.receive()["kind"] for _ in range(owed + 1)}
        self.assertEqual(kinds, {"KeyboardInterrupt"})

    def assert_refuses(self, messages, words):
        start_endless_kernel(self.client)
        self.send_all(messages)
        self.assert_failure(self.client.receive(), "ProtocolError", words, runner_lost=True)
        self.assertIsNone(self.client.receive())
        self.assert_runs(self.connect())

    def test_buffers(self):
        # The endless kernel has the first.
        others = [encode("allocate", address=address(n), size=0) for n in range(2, 100_002)]
        self.assert_takes([encode("free", address=address(1)), *others], owed=0)
        self.assert_refuses(others, "100000 buffers")

    def test_kernels(self):
        self.assert_refuses([encode("load", hash=str(n)) for n in range(50_000)], "50000 kernels")

    def test_a_hash(self):
        self.assert_takes([encode("load", hash="h" * 256)], owed=1)
        self.assert_refuses([encode("load", hash="h" * 257)], "the limit is 256")

    def test_ttir(self):
        ttir = b"?\n" + bytes(15 * MIB)
        kinds = [self.client.ask("load", ttir, hash=str(n))["kind"] for n in range(18)]
        self.assertEqual(kinds, 17 * ["InvalidIR"] + ["ProtocolError"])

    def test_unanswered_requests(self):
        self.assert_refuses(100_000 * [encode("hello")], "100000 requests")
