import { useRef, useState } from "preact/hooks";
import type { DialogProps } from "../state/page.ts";
import { Button } from "../ui/button.tsx";
import { Card, Cards } from "../ui/cards.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { counted } from "../ui/format.ts";
import type { Example } from "./example.ts";
import { searchExamples, TOPICS } from "./examples.ts";
import "./gallery.css";

export function GalleryDialog({ page, onClose }: DialogProps) {
  const [query, setQuery] = useState("");
  const [topic, setTopic] = useState<string>();
  const gallery = useRef<HTMLDivElement>(null);
  const found = searchExamples(query, topic);

  const open = (example: Example) => {
    page.open(example);
    onClose();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const first = gallery.current?.querySelector<HTMLElement>(".card button");
    if (event.key === "Enter") first?.click();
    else if (event.key === "ArrowDown") first?.focus();
    else return;
    event.preventDefault();
  };

  return (
    <Dialog title="Examples" isWide onClose={onClose}>
      <div class="gallery" ref={gallery}>
        <div class="gallery-search">
          <input
            class="field"
            type="search"
            aria-label="Search the examples"
            placeholder="Search names, summaries and code"
            autofocus
            onInput={(event) => setQuery(event.currentTarget.value)}
            onKeyDown={onKeyDown}
          />
          <span class="muted" aria-live="polite">
            {counted(found.length, "example")}
          </span>
        </div>
        <fieldset class="gallery-topics" aria-label="Topics">
          {[undefined, ...TOPICS].map((name) => (
            <Button key={name} aria-pressed={name === topic} onClick={() => setTopic(name)}>
              {name ?? "All"}
            </Button>
          ))}
        </fieldset>
        {found.length === 0 && (
          <p class="muted">Nothing matches. Try fewer words, or all topics.</p>
        )}
        <Cards label="Examples">
          {found.map((example) => (
            <Card
              key={example.id}
              title={example.name}
              badges={example.topics.map((name) => (
                <span key={name} class="badge">
                  {name}
                </span>
              ))}
              isCurrent={example.id === page.workspace.current.value.id}
              onSelect={() => open(example)}
            >
              {example.summary}
            </Card>
          ))}
        </Cards>
      </div>
    </Dialog>
  );
}
