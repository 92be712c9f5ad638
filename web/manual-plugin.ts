import { readdirSync, readFileSync } from "node:fs";
import { Marked } from "marked";
import type { Plugin } from "vite";

const DOCS = new URL("../docs/", import.meta.url);
const STYLES = ["src/ui/theme.css", "src/manual.css"];
const PAGE_LINK = /^([\w-]+)\.md(#.*)?$/;

const markdown = new Marked({
  renderer: {
    heading({ tokens, depth, text }) {
      const id = text
        .toLowerCase()
        .replace(/[^\w\- ]/g, "")
        .replaceAll(" ", "-");
      return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    link({ href, tokens }) {
      const text = this.parser.parseInline(tokens);
      // The rest of the repository is not on the site.
      if (href.startsWith("../")) return text;
      return `<a href="${href.replace(PAGE_LINK, "$1.html$2")}">${text}</a>`;
    },
  },
});

interface ManualPage {
  readonly name: string;
  readonly title: string;
  readonly text: string;
}

function readPages(): ManualPage[] {
  return readdirSync(DOCS)
    .filter((file) => file.endsWith(".md"))
    .map((file) => {
      const text = readFileSync(new URL(file, DOCS), "utf8");
      const name = file.replace(/\.md$/, "");
      return { name, text, title: /^# (.*)/.exec(text)?.[1]?.replaceAll("`", "") ?? name };
    });
}

function render(page: ManualPage, pages: readonly ManualPage[]): string {
  const link = ({ name, title }: ManualPage) =>
    `<a href="${name}.html"${name === page.name ? ' aria-current="page"' : ""}>${title}</a>`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.title} · Kernelpad</title>
<link rel="icon" href="../logo.svg">
<link rel="stylesheet" href="manual.css">
<nav><a href="../"><img src="../logo.svg" alt="" width="20" height="20">Kernelpad</a>
${pages.map(link).join("\n")}</nav>
<main>${markdown.parse(page.text)}</main>
</html>
`;
}

/** Puts the pages of docs/ on the site, where the help dialog leads to them. */
export function manual(): Plugin {
  return {
    name: "kernelpad-manual",
    generateBundle() {
      const emit = (name: string, source: string) =>
        this.emitFile({ type: "asset", fileName: `docs/${name}`, source });
      const pages = readPages();
      for (const page of pages) emit(`${page.name}.html`, render(page, pages));
      emit(
        "manual.css",
        STYLES.map((path) => readFileSync(new URL(path, import.meta.url), "utf8")).join("\n"),
      );
    },
  };
}
