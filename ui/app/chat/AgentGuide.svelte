<script lang="ts">
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";
  import CopyButton from "../design/CopyButton.svelte";
  import { attempt } from "../design/toast.svelte";

  const { configPath, onlook }: { configPath: string; onlook: () => Promise<void> } = $props();

  const install = (name: string): string => `npm install -g ${name}`;
  const WAYS = [
    { name: "opencode", text: install("opencode-ai") },
    { name: "Claude", text: install("@agentclientprotocol/claude-agent-acp") },
    { name: "Codex", text: install("@agentclientprotocol/codex-acp") },
    { name: "Gemini", text: install("@google/gemini-cli") },
    { name: "Qwen", text: install("@qwen-code/qwen-code") },
    { name: "Other", text: '[agents.mine]\ncommand = ["my-agent", "--acp"]', setting: true },
  ] as const;

  const group = $props.id();
  let way: (typeof WAYS)[number] = $state.raw(WAYS[0]);
  let outcome = $state("");

  async function look(): Promise<void> {
    outcome = "Looking…";
    // Once an agent is found this guide is gone, so only the bad news needs words.
    outcome = (await attempt(onlook())) ? "Still no agent found." : "";
  }
</script>

<section aria-label="Get an agent">
  <h3>To chat, add an agent</h3>
  <p>Vitrine uses your own agent, and found none here.</p>
  <div class="ways" role="radiogroup" aria-label="Agent">
    {#each WAYS as each (each.name)}
      <label>
        <input
          class="for-screen-readers"
          type="radio"
          name={group}
          checked={each === way}
          onchange={() => (way = each)}
        />
        {each.name}
      </label>
    {/each}
  </div>
  <div class="command">
    <pre class="selectable">{way.text}</pre>
    <CopyButton
      text={way.text}
      label={"setting" in way ? "Copy the setting" : "Copy the command"}
    />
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
</section>

<style>
  section {
    padding: var(--space-4);
    border: var(--hairline);
    border-radius: var(--radius-large);
    background: var(--raised);
    box-shadow: var(--shadow);
    font-size: var(--type-control);
  }
  h3 {
    font-size: var(--type-body);
    font-weight: 600;
  }
  p {
    color: var(--muted);
  }
  code,
  pre {
    color: var(--text);
    font-size: var(--type-small);
  }
  .ways {
    display: flex;
    flex-wrap: wrap;
    gap: 2px;
    margin-top: var(--space-3);
  }
  label {
    position: relative;
    padding: var(--space-1) 10px;
    border-radius: var(--radius-small);
    color: var(--muted);
    font-weight: 500;
  }
  label:hover {
    background: var(--hover);
  }
  label:has(:checked) {
    background: var(--accent-wash);
    color: var(--accent);
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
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
