import { useSignal } from "@preact/signals";
import type { PageProps } from "../state/page.ts";
import { Button } from "../ui/button.tsx";
import { messageOf } from "../ui/message-of.ts";
import { useShortcut } from "../ui/shortcuts.ts";
import { toast } from "../ui/toast.tsx";
import { linkTo } from "./share.ts";
import { ShareDialog } from "./share-dialog.tsx";

export function ShareButton({ page }: PageProps) {
  const link = useSignal<URL | undefined>(undefined);
  const script = page.workspace.current;
  const share = async () => {
    const { text } = script.peek();
    try {
      const made = await linkTo(page);
      page.navigation.showLink(made.hash, text);
      link.value = made;
    } catch (error) {
      toast(`${messageOf(error)} Download it as a file instead.`, { tone: "error" });
    }
  };
  const close = () => {
    link.value = undefined;
  };
  useShortcut("s", share);
  return (
    <>
      <Button look="quiet" icon="link" aria-keyshortcuts="Control+S Meta+S" onClick={share}>
        <span class="wide-only">Share</span>
      </Button>
      {link.value && <ShareDialog link={link.value} script={script.value} onClose={close} />}
    </>
  );
}
