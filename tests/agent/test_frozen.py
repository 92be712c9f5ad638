"""The released command lines and conversations of tests/frozen, against today's agent."""

import json
import struct
import sys
import unittest

from agent_process import KERNELPAD, KERNELPAD_AGENT, ROOT, Agent
from socket_client import Client, frame
from test_triton import STAND_IN_TRITON

sys.path.append(str(ROOT / "tests/frozen"))
from commands import CASES, check_command  # noqa: E402
from samples import FROZEN, losses  # noqa: E402


class FrozenTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        agent = Agent("--triton", sys.executable, PYTHONPATH=STAND_IN_TRITON)
        cls.agent = cls.enterClassContext(agent)

    def test_commands(self):
        words = {"kernelpad": KERNELPAD, "kernelpad-agent": KERNELPAD_AGENT, "URL": self.agent.url}
        for case in CASES["agent_case"]:
            with self.subTest(case["command"]):
                self.assertEqual(check_command(case, words, PYTHONPATH=STAND_IN_TRITON), [])

    def test_conversations(self):
        files = sorted((FROZEN / "conversations").glob("*.jsonl"))
        self.assertTrue(files)
        for file in files:
            # Each was recorded on an agent that has no Triton.
            with self.subTest(file.name), Agent() as agent, Client(agent) as client:
                for number, line in enumerate(file.read_text().splitlines(), 1):
                    self.replay(json.loads(line), client, f"line {number}")

    def replay(self, entry, client, place):
        payload = entry.get("ttir", "").encode() + bytes.fromhex(entry.get("hex", ""))
        if "client" in entry:
            header = entry["client"].encode()
            client.socket.sendall(frame(struct.pack("<I", len(header)) + header + payload))
            return
        reply = client.receive()
        self.assertEqual(losses(json.loads(entry["agent"]), reply), [], (place, reply))
        if reply["type"] in ("loaded", "compiled"):
            self.assertIn(b".entry", reply["payload"], place)
        else:
            self.assertEqual(reply["payload"], payload, place)
