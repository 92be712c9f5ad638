import type { Gpu } from "./gpu.ts";

/** Says how to start an agent, and takes its URL. */
export function ConnectForm({ gpu }: { gpu: Gpu }) {
  const connection = gpu.connection.value;
  const isConnecting = connection.status === "connecting";
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    void gpu.connect(String(new FormData(event.currentTarget).get("url")).trim());
  };
  return (
    <form class="connect-form" onSubmit={submit}>
      <p>
        Start <code>kernelpad-agent</code> and open the URL that it prints. Or let this page in, and
        paste that URL here:
      </p>
      <pre>kernelpad-agent --allow-origin {location.origin}</pre>
      <div>
        <input
          class="field"
          name="url"
          aria-label="The agent's URL"
          placeholder="http://127.0.0.1:PORT/?token=…"
          autocomplete="off"
          spellcheck={false}
          required
        />
        <button type="submit" class="primary" disabled={isConnecting}>
          {isConnecting ? "Connecting…" : "Connect"}
        </button>
      </div>
      {connection.status === "failed" && (
        <p class="gpu-note error" role="alert">
          {connection.reason}
        </p>
      )}
    </form>
  );
}
