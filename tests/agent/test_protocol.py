"""Each request, each kind of bad input, and that the next run works after it."""

import os
import signal
import struct
import unittest

import kernels
from agent_process import Agent, parent_of, wait_until
from socket_client import TEXT, Client, address, encode, frame

MIB = 1 << 20
ONE = [1, 1, 1]


def launch(name, *arguments, grid=ONE):
    return {"hash": name, "grid": grid, "arguments": arguments}


def put(client, allocation, *numbers):
    client.send("allocate", address=address(allocation), size=4 * len(numbers))
    bits = struct.pack(f"<{len(numbers)}i", *numbers)
    client.send("write", bits, address=address(allocation), offset=0)


def get(client, allocation, count=1):
    reply = client.ask("read", address=address(allocation), offset=0, size=4 * count)
    return list(struct.unpack(f"<{count}i", reply["payload"]))


def start_endless_kernel(client):
    client.ask("load", kernels.LOCK, hash="lock")
    put(client, 1, 1)
    client.send("launch", **launch("lock", address(1)))


class AgentTestCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.agent = cls.enterClassContext(Agent(KERNELPAD_EMULATOR_MEMORY=str(256 * MIB)))

    def setUp(self):
        self.client = self.connect()

    def connect(self):
        return self.enterContext(Client(self.agent))

    def assert_runs(self, client):
        self.assertEqual(client.ask("load", kernels.ADD, hash="add")["type"], "loaded")
        put(client, 7, 10, 20)
        self.assertEqual(
            client.ask("launch", **launch("add", address(7, 4), 5))["type"], "launched"
        )
        self.assertEqual(get(client, 7, 2), [10, 25])

    def assert_failure(self, reply, kind, words, runner_lost=False):
        self.assertEqual((reply["type"], reply.get("kind")), ("failure", kind), reply)
        self.assertIn(words, reply["message"])
        self.assertEqual(reply["runner_lost"], runner_lost)


class RequestsTest(AgentTestCase):
    def test_the_stand_in_is_marked_as_emulated(self):
        welcome = self.client.ask("hello")
        self.assertTrue(welcome["emulated"])
        self.assertEqual(welcome["device"]["total_memory"], 256 * MIB)

    def test_a_loaded_kernel_is_described(self):
        loaded = self.client.ask("load", kernels.ADD, hash="add")
        self.assertIn(b".entry kernel", loaded["payload"])
        self.assertEqual([p["may_write"] for p in loaded["parameters"]], [True, False])
        self.assertGreater(loaded["registers"], 0)

    def test_a_large_buffer_goes_both_ways_in_chunks(self):
        offsets = range(0, 100 * MIB, 4 * MIB)
        chunk = os.urandom(4 * MIB - 1)
        self.client.send("allocate", address=address(1), size=100 * MIB)
        for number, offset in enumerate(offsets):
            self.client.send("write", bytes([number]) + chunk, address=address(1), offset=offset)
        for offset in offsets:
            self.client.send("read", address=address(1), offset=offset, size=4 * MIB)
        for number in range(len(offsets)):
            self.assertTrue(self.client.receive()["payload"] == bytes([number]) + chunk)

    def test_an_empty_grid_does_nothing(self):
        self.assert_runs(self.client)
        reply = self.client.ask("launch", **launch("add", address(7), 1, grid=[4, 0, 1]))
        self.assertEqual(reply["type"], "launched")
        self.assertEqual(get(self.client, 7), [10])

    def test_timing_repeats_from_the_same_state_and_leaves_no_trace(self):
        self.assert_runs(self.client)
        self.client.ask("load", kernels.LOCK, hash="lock")
        put(self.client, 1, 0)
        sequence = [launch("lock", address(1)), launch("add", address(7), 1)]
        timed = self.client.ask(
            "time", launches=sequence, warmup_ms=25, repeat_ms=100, most_repeats=3, flush_l2=True
        )
        self.assertIn(len(timed["milliseconds"]), [1, 2, 3])
        self.assertEqual(get(self.client, 1) + get(self.client, 7, 2), [0, 10, 25])

    def test_a_buffer_too_large_to_copy_on_the_gpu_is_still_restored(self):
        self.client.ask("load", kernels.ADD, hash="add")
        self.client.send("allocate", address=address(1), size=130 * MIB)
        plan = {"warmup_ms": 0, "repeat_ms": 0, "most_repeats": 1, "flush_l2": False}
        timed = self.client.ask("time", launches=[launch("add", address(1), 1)], **plan)
        self.assertEqual(timed["type"], "timed", timed)
        self.assertEqual(get(self.client, 1), [0])

    def test_connections_share_no_buffers_and_no_names(self):
        self.assert_runs(self.client)
        for client in [self.connect(), self.client.drop() or self.connect()]:
            reply = client.ask("read", address=address(7), offset=0, size=4)
            self.assert_failure(reply, "RuntimeError", "no buffer")
            reply = client.ask("launch", **launch("add", 0, 0))
            self.assert_failure(reply, "RuntimeError", "no kernel")


class BadRequestsTest(AgentTestCase):
    """None of these costs the connection its runner."""

    def tearDown(self):
        self.assert_runs(self.client)

    def test_malformed_ir(self):
        for ttir in [b"", b"\xff\0", kernels.ADD[:-30], kernels.ADD.replace(b"addi", b"addf")]:
            for reply in [
                self.client.ask("load", ttir, hash="bad"),
                self.client.ask("compile", ttir, architecture=90),
            ]:
                self.assert_failure(reply, "InvalidIR", "line")

    def test_too_large_a_grid(self):
        self.client.ask("load", kernels.ADD, hash="add")
        reply = self.client.ask("launch", **launch("add", 0, 0, grid=[1, 65536, 1]))
        self.assert_failure(reply, "RuntimeError", "axis 1 has 65536 programs")

    def test_too_many_parameters(self):
        reply = self.client.ask("load", kernels.TOO_MANY_PARAMETERS, hash="many")
        self.assert_failure(reply, "OutOfResources", "arguments")
        self.assertEqual((reply["shortage"]["required"], reply["shortage"]["limit"]), (4808, 4096))

    def test_the_wrong_number_of_arguments(self):
        self.client.ask("load", kernels.ADD, hash="add")
        self.assert_failure(self.client.ask("launch", **launch("add", 0)), "TypeError", "takes 2")

    def test_running_out_of_gpu_memory(self):
        self.client.send("allocate", address=address(1), size=300 * MIB)
        self.client.send("write", b"data", address=address(1), offset=0)
        self.assert_failure(self.client.ask("hello"), "OutOfMemoryError", "300.0 MiB are needed")

    def test_a_range_outside_its_buffer(self):
        put(self.client, 1, 0)
        for offset in [1, 2**64 - 2]:
            self.client.send("write", b"data", address=address(1), offset=offset)
            self.assert_failure(self.client.ask("hello"), "RuntimeError", "outside a buffer")
            reply = self.client.ask("read", address=address(1), offset=offset, size=4)
            self.assert_failure(reply, "RuntimeError", "outside a buffer")


class BrokenMessagesTest(AgentTestCase):
    def test_each_is_explained_and_closes_the_socket(self):
        hello = encode("hello")
        for sent, kind, words in [
            (frame(b""), "ProtocolError", ""),
            (frame(hello[:-3]), "ProtocolError", "truncated"),
            (frame(hello + bytes(16 * MIB)), "ProtocolError", "too large"),
            (frame(b"hello", TEXT), "ProtocolError", "binary"),
            (frame(encode("format")), "ProtocolError", "unknown type"),
            (frame(encode("hello", version=2)), "ProtocolVersionError", "version 2"),
        ]:
            with Client(self.agent) as client:
                client.socket.sendall(sent)
                self.assert_failure(client.receive(), kind, words, runner_lost=True)
                self.assertIsNone(client.receive())
        self.assert_runs(self.client)

    def test_a_socket_that_closes_within_a_frame(self):
        self.client.socket.sendall(frame(encode("load", kernels.ADD, hash="add"))[:-9])
        self.client.drop()
        self.assert_runs(self.connect())


class RecoveryTest(AgentTestCase):
    def setUp(self):
        # An agent of its own, so that its one runner is known.
        self.agent = self.enterContext(Agent())
        super().setUp()
        (self.runner,) = self.agent.runners()

    def assert_runner_ends(self):
        wait_until(lambda: parent_of(self.runner) is None)

    def test_an_illegal_access(self):
        self.assert_runs(self.client)
        reply = self.client.ask("launch", **launch("add", address(7, 1 << 38), 1))
        self.assert_failure(reply, "RuntimeError", "ILLEGAL_ADDRESS", runner_lost=True)
        self.assert_runner_ends()
        self.assert_runs(self.client)

    def test_stop_ends_an_endless_kernel_and_answers_all_that_waits(self):
        start_endless_kernel(self.client)
        self.assert_runs(self.connect())
        self.client.send("write", bytes(4 * MIB), address=address(1), offset=0)
        self.client.send("hello")
        self.client.send("stop")
        for _ in range(2):
            self.assert_failure(
                self.client.receive(), "KeyboardInterrupt", "stop", runner_lost=True
            )
        self.assert_runner_ends()
        self.assert_runs(self.client)

    def test_stop_with_nothing_to_stop_keeps_the_buffers(self):
        put(self.client, 1, 42)
        self.client.send("stop")
        self.assertEqual(get(self.client, 1), [42])

    def test_a_dropped_connection_ends_its_kernel(self):
        start_endless_kernel(self.client)
        self.client.drop()
        self.assert_runner_ends()
        self.assert_runs(self.connect())

    def test_so_does_one_that_has_sent_more_than_the_agent_holds(self):
        start_endless_kernel(self.client)
        self.client.socket.settimeout(0.5)
        with self.assertRaises(TimeoutError):
            for _ in range(100):
                self.client.send("write", bytes(4 * MIB), address=address(1), offset=0)
        self.client.drop()
        self.assert_runner_ends()

    def test_a_crash_of_the_runner(self):
        self.assert_runs(self.client)
        os.kill(self.runner, signal.SIGKILL)
        put(self.client, 1, 0)
        self.assert_failure(self.client.ask("hello"), "RuntimeError", "Killed", runner_lost=True)
        self.assert_runs(self.client)

    def test_a_runner_ends_with_its_agent(self):
        for ending, status in [(signal.SIGINT, 0), (signal.SIGTERM, 0), (signal.SIGKILL, -9)]:
            with Agent() as agent, Client(agent) as client:
                (self.runner,) = agent.runners()
                start_endless_kernel(client)
                agent.process.send_signal(ending)
                self.assertEqual(agent.process.wait(), status)
                self.assert_runner_ends()
