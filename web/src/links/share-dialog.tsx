import { useEffect, useId, useState } from "preact/hooks";
import { isLoopback } from "../hosting/loopback.ts";
import type { Script } from "../scripts/script.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { formatCount } from "../ui/format.ts";
import { toEmbedding, toMarkdown } from "./snippets.ts";
import "./links.css";

/** Beyond this, it is worth saying that a link may not arrive whole. */
const LONG_CHARACTERS = 8000;

interface Form {
  label: string;
  hint: string;
  action: string;
  text: string;
}

function FormRow({ form, isFirst, onCopy }: { form: Form; isFirst: boolean; onCopy: () => void }) {
  const id = useId();
  return (
    <div class="share-form">
      <label for={id}>
        {form.label} <span class="muted">{form.hint}</span>
      </label>
      <textarea
        id={id}
        class="field"
        rows={1}
        readOnly
        value={form.text}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Button
        look={isFirst ? "primary" : undefined}
        icon="copy"
        autofocus={isFirst}
        onClick={onCopy}
      >
        {form.action}
      </Button>
    </div>
  );
}

function formsOf(script: Script, link: string): [Form, ...Form[]] {
  return [
    { label: "Link", hint: "opens the script and runs it", action: "Copy link", text: link },
    {
      label: "Markdown",
      hint: "for an issue or a chat",
      action: "Copy as Markdown",
      text: toMarkdown(script, link),
    },
    {
      label: "Embed",
      hint: "for a blog or a course",
      action: "Copy HTML",
      text: toEmbedding(script, link),
    },
  ];
}

interface Props {
  link: URL;
  script: Script;
  onClose: () => void;
}

export function ShareDialog({ link, script, onClose }: Props) {
  // Not a toast, which would lie behind the dialog.
  const [news, setNews] = useState("");
  const copy = async ({ label, text }: Form) => {
    try {
      await navigator.clipboard.writeText(text);
      setNews(`${label} copied to the clipboard.`);
    } catch {
      setNews("Nothing is copied yet. Press a button, or select the text and copy it.");
    }
  };
  const forms = formsOf(script, link.href);
  useEffect(() => void copy(forms[0]), [link]);

  return (
    <Dialog title="Share" onClose={onClose}>
      <div class="share">
        <p class="muted">
          The link itself holds the code, options and open view. Nothing is uploaded.
        </p>
        {forms.map((form, index) => (
          <FormRow key={form.label} form={form} isFirst={index === 0} onCopy={() => copy(form)} />
        ))}
        {isLoopback(link) && (
          <p class="muted">
            This address leads to your own computer. Others can open the link with{" "}
            <code>kernelpad run</code>, or by putting its part from <code>#</code> on after their
            page's address.
          </p>
        )}
        {link.href.length > LONG_CHARACTERS && (
          <p class="muted">
            It has {formatCount(link.href.length)} characters, which a chat or mail program may cut.
          </p>
        )}
        <p class="share-news" aria-live="polite">
          {news}
        </p>
      </div>
    </Dialog>
  );
}
