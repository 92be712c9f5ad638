"""The page's files, and who is let in."""

import http.client
import socket
import tempfile
import unittest
from pathlib import Path

from agent_process import PATIENCE, Agent
from socket_client import Client

HOSTED = "https://pad.example.org"


class HttpTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        site = folder / "web"
        (site / "assets").mkdir(parents=True)
        (site / "index.html").write_text("<p>page")
        (site / "assets" / "core 1.wasm").write_bytes(b"\0asm")
        (site / ".hidden").write_text("secret")
        (folder / "web-secret.txt").write_text("secret")
        (site / "link.txt").symlink_to(folder / "web-secret.txt")
        cls.agent = cls.enterClassContext(Agent("--web", site, "--allow-origin", HOSTED + "/"))

    def fetch(self, path, method="GET", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.agent.port, timeout=PATIENCE)
        self.addCleanup(connection.close)
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        return response, response.read()

    def upgrade(self, target=None, **headers):
        with Client(self.agent, target, **headers) as client:
            return client.status

    def test_the_page_is_isolated_and_sends_no_referrer(self):
        response, body = self.fetch(f"/?token={self.agent.token}")
        self.assertEqual(body, b"<p>page")
        for name, value in [
            ("Content-Type", "text/html; charset=utf-8"),
            ("Cross-Origin-Opener-Policy", "same-origin"),
            ("Cross-Origin-Embedder-Policy", "require-corp"),
            ("Referrer-Policy", "no-referrer"),
            ("Cache-Control", "no-cache"),
        ]:
            self.assertEqual(response.headers[name], value)

    def test_files_have_their_types_and_are_cached(self):
        path = "/assets/core%201.wasm"
        response, body = self.fetch(path)
        self.assertEqual((response.headers["Content-Type"], body), ("application/wasm", b"\0asm"))
        self.assertIn("immutable", response.headers["Cache-Control"])
        self.assertEqual(
            self.fetch(path, **{"If-None-Match": response.headers["ETag"]})[0].status, 304
        )
        self.assertEqual(self.fetch(path, "HEAD")[0].headers["Content-Length"], "4")
        self.assertEqual(self.fetch(path, "POST")[0].status, 405)

    def test_nothing_outside_the_page_is_served(self):
        for path in [
            "/../web-secret.txt",
            "/%2e%2e/web-secret.txt",
            "/assets/..%2f..%2fweb-secret.txt",
            "-secret.txt",
            "/link.txt",
            "/.hidden",
            "/index.html%00.png",
            "/%",
            "/assets",
            "/" + "a" * 5000,
        ]:
            self.assertEqual(self.fetch(path)[0].status, 404, path)

    def test_a_socket_needs_the_token(self):
        token = self.agent.token
        self.assertEqual(self.upgrade(f"/socket?a=1&token={token}"), 101)
        for query in ["", "token=", f"token={token[:-1]}", f"token={token}0", f"xtoken={token}"]:
            self.assertEqual(self.upgrade(f"/socket?{query}"), 401, query)
        self.assertEqual(self.upgrade("/socket?token=" + "0" * len(token)), 401)
        self.assertEqual(self.upgrade("/socket", Origin=HOSTED), 401)
        self.assertEqual(self.upgrade("/"), 401)

    def test_the_host_must_name_loopback(self):
        port = self.agent.port
        for host in ["example.org", f"localhost6:{port}", f"127.0.0.1.example.org:{port}", ""]:
            self.assertEqual(self.upgrade(Host=host), 403, host)
            self.assertEqual(self.fetch("/", Host=host)[0].status, 403, host)
        self.assertEqual(self.upgrade(Host=None), 403)
        self.assertEqual(self.upgrade(host="example.org"), 403, "a second Host")

    def test_the_origin_must_be_the_agents_own_or_allowed(self):
        own = f"http://127.0.0.1:{self.agent.port}"
        for origin in [own, HOSTED]:
            self.assertEqual(self.upgrade(Origin=origin), 101, origin)
        others = ["null", "", own + "1", own[:-1], HOSTED + ".example.com", HOSTED + ":8443"]
        for origin in [*others, HOSTED.replace("https", "http")]:
            self.assertEqual(self.upgrade(Origin=origin), 403, origin)

    def test_a_tunnel_may_use_another_port(self):
        self.assertEqual(self.upgrade(Host="localhost:9", Origin="http://localhost:9"), 101)
        self.assertEqual(self.upgrade(Host="localhost:9", Origin="http://localhost:10"), 403)

    def test_garbage_and_silence_do_not_hold_up_others(self):
        for opening in [
            b"",
            b"GET / HT",
            b"\x16\x03\x01" * 99,
            b"GET / HTTP/1.1\r\nA: " + b"a" * 70_000,
        ]:
            stranger = self.enterContext(socket.create_connection(("127.0.0.1", self.agent.port)))
            stranger.sendall(opening)
        self.assertEqual(self.fetch("/")[0].status, 200)

    def test_refusals_are_shown_once_and_without_tokens(self):
        with Agent() as agent:
            for _ in range(3):
                Client(agent, Origin="https://example.org").drop()
                Client(agent, f"/socket?token={agent.token}0").drop()
            errors = agent.stop()
        self.assertEqual(errors.count("--allow-origin"), 1)
        self.assertNotIn(agent.token, errors)
