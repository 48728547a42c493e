<script lang="ts">
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";
  import CopyButton from "../../design/CopyButton.svelte";
  import Segments from "../../design/Segments.svelte";
  import { attempt } from "../../design/toast.svelte";

  const { configPath, onlook }: { configPath: string; onlook: () => Promise<void> } = $props();

  const install = (name: string): string => `npm install -g ${name}`;
  const WAYS = [
    { value: "opencode", label: "opencode", text: install("opencode-ai") },
    { value: "claude", label: "Claude", text: install("@agentclientprotocol/claude-agent-acp") },
    { value: "codex", label: "Codex", text: install("@agentclientprotocol/codex-acp") },
    { value: "gemini", label: "Gemini", text: install("@google/gemini-cli") },
    { value: "qwen", label: "Qwen", text: install("@qwen-code/qwen-code") },
    {
      value: "other",
      label: "Other",
      text: '[agents.mine]\ncommand = ["my-agent", "--acp"]',
      setting: true,
    },
  ] as const;

  let way: (typeof WAYS)[number] = $state.raw(WAYS[0]);
  let outcome = $state("");

  async function look(): Promise<void> {
    outcome = "Looking…";
    // Once an agent is found this guide is gone, so only the bad news needs words.
    outcome = (await attempt(onlook())) ? "Still no agent found." : "";
  }
</script>

<Segments
  label="Agent"
  options={WAYS}
  value={way.value}
  onchoose={(value) => (way = WAYS.find((each) => each.value === value) ?? way)}
/>
<div class="command">
  <pre class="selectable">{way.text}</pre>
  <CopyButton text={way.text} label={"setting" in way ? "Copy the setting" : "Copy the command"} />
</div>
<p>
  {#if "setting" in way}
    Any agent that speaks the Agent Client Protocol will do. Add it to <code class="selectable">
      {configPath}
    </code>.
  {:else}
    Run this in a terminal, and sign in as that agent asks.
  {/if}
</p>
<div class="again">
  <button class="button outlined" onclick={look}><RefreshCw size={14} /> Look again</button>
  <p role="status">{outcome}</p>
</div>

<style>
  p {
    color: var(--muted);
  }
  code,
  pre {
    color: var(--text);
    font-size: var(--type-small);
  }
  .command {
    display: flex;
    align-items: start;
    margin: var(--space-2) 0;
    padding: var(--space-1);
    border: var(--hairline);
    border-radius: var(--radius-small);
    background: var(--sunken);
  }
  pre {
    flex: 1;
    padding: 6px var(--space-2);
    white-space: pre-wrap;
  }
  .again {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    margin-top: var(--space-3);
  }
</style>
