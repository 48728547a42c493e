<script lang="ts">
  import LoaderCircle from "@lucide/svelte/icons/loader-circle";
  import { formatMoment } from "../design/time";
  import type { Chat } from "../wire";
  import { chatTitle, folderName } from "./names";

  interface Props {
    chats: Chat[];
    current: string | undefined;
    busy: ReadonlySet<string>;
    onopen: (chat: string) => void;
  }

  const { chats, current, busy, onopen }: Props = $props();
</script>

<nav aria-label="Chats">
  <h2>Chats</h2>
  <ul>
    {#each chats as chat (chat.id)}
      <li>
        <button aria-current={chat.id === current} onclick={() => onopen(chat.id)}>
          <span class="words">
            <span class="title truncated">{chatTitle(chat)}</span>
            <span class="note truncated">
              {formatMoment(chat.updated_at)}{chat.workspace
                ? ` · ${folderName(chat.workspace)}`
                : ""}
            </span>
          </span>
          {#if busy.has(chat.id)}<LoaderCircle
              size={14}
              class="spinning"
              role="img"
              aria-label="Working"
            />{/if}
        </button>
      </li>
    {/each}
  </ul>
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    height: 100%;
    background: var(--sunken);
  }
  h2 {
    flex: none;
    padding: 0 18px;
    font-size: var(--type-control);
    font-weight: 600;
    line-height: var(--bar-height);
  }
  ul {
    margin: 0;
    padding: var(--space-1) var(--space-2) var(--space-2);
    overflow-y: auto;
    list-style: none;
  }
  button {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    margin-bottom: 2px;
    padding: 7px 10px;
    border-radius: var(--radius-small);
    color: var(--muted);
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-current="true"] {
    background: var(--raised);
    box-shadow:
      0 0 0 1px var(--line),
      var(--shadow);
  }
  .words {
    display: grid;
    flex: 1;
  }
  .title {
    color: var(--text);
    font-size: var(--type-control);
    font-weight: 500;
  }
  .note {
    font-size: var(--type-small);
  }
</style>
