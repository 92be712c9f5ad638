// The worker that owns one run's socket.

import { Mailbox, type SocketCall, type SocketEnd } from "./mailbox.ts";

const MOST_BUFFERED_BYTES = 16 << 20;
const DRAIN_POLL_MS = 2;

function serve(url: string, { port, memory }: SocketEnd): void {
  const mailbox = new Mailbox(memory);
  const socket = new WebSocket(url);
  const received: ArrayBuffer[] = [];
  let isAwaited = false;
  const isOpen = () => socket.readyState === WebSocket.OPEN;

  function deliver(): void {
    if (!isAwaited || (received.length === 0 && isOpen())) return;
    isAwaited = false;
    mailbox.deliver(received.shift());
  }

  async function send(bytes: Uint8Array<ArrayBuffer>): Promise<void> {
    while (isOpen() && socket.bufferedAmount > MOST_BUFFERED_BYTES) {
      await new Promise((resolve) => setTimeout(resolve, DRAIN_POLL_MS));
    }
    if (isOpen()) socket.send(bytes);
    mailbox.confirm(isOpen());
  }

  socket.binaryType = "arraybuffer";
  socket.onopen = () => port.postMessage("settled");
  socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
    received.push(data);
    deliver();
  };
  socket.onclose = () => {
    port.postMessage("settled");
    deliver();
  };
  port.onmessage = ({ data }: MessageEvent<SocketCall>) => {
    if (data !== "receive") return void send(data);
    isAwaited = true;
    deliver();
  };
}

self.onmessage = ({ data }: MessageEvent<{ url: string; end: SocketEnd }>) => {
  serve(data.url, data.end);
};
