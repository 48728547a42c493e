<script lang="ts">
  import { attempt } from "../design/toast.svelte";
  import { copyText, openLink } from "../platform/commands";
  import { GrowingMarkdown } from "./growing-markdown";
  import { patchBlocks } from "./patch-blocks";
  import "./markdown.css";

  const { text }: { text: string } = $props();
  const markdown = new GrowingMarkdown();

  function activate(event: MouseEvent): void {
    if (!(event.target instanceof Element) || event.button > 1) return;
    const link = event.target.closest("a");
    const button = event.target.closest("[data-copy]");
    if (link) {
      event.preventDefault();
      void attempt(openLink({ url: link.href }));
    } else if (button) void copy(button);
  }

  async function copy(button: Element): Promise<void> {
    const code = button.closest(".code")?.querySelector("code")?.textContent ?? "";
    if (!(await attempt(copyText({ text: code })))) return;
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  }
</script>

<div
  class="prose selectable"
  role="presentation"
  dir="auto"
  onclick={activate}
  onauxclick={activate}
  {@attach (element) => patchBlocks(element, markdown.update(text))}
></div>
