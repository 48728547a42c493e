<script lang="ts">
  import Folder from "@lucide/svelte/icons/folder";
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import MessageSquare from "@lucide/svelte/icons/message-square";
  import PanelLeft from "@lucide/svelte/icons/panel-left";
  import SquarePen from "@lucide/svelte/icons/square-pen";
  import Menu from "../design/Menu.svelte";
  import { attempt } from "../design/toast.svelte";
  import { pickFolder } from "../platform";
  import type { Chat } from "../wire";
  import { chatTitle, folderName } from "./names";

  interface Props {
    chat: Chat | null;
    listOpen: boolean;
    ontogglelist: () => void;
    oncreate: (workspace: string | null) => void;
  }

  const { chat, listOpen, ontogglelist, oncreate }: Props = $props();

  const workspace = $derived(chat?.workspace ?? null);
  const folders = [
    { label: "New chat in a folder…", icon: FolderOpen, choose: () => attempt(createInFolder()) },
    { label: "New chat with no folder", icon: MessageSquare, choose: () => oncreate(null) },
  ];

  async function createInFolder(): Promise<void> {
    const folder = await pickFolder();
    if (folder !== null) oncreate(folder);
  }
</script>

<header>
  <button
    class="button quiet square list"
    aria-label="Chats"
    title="Chats"
    aria-expanded={listOpen}
    onclick={ontogglelist}
  >
    <PanelLeft size={17} />
  </button>
  <h1 class="truncated">{chatTitle(chat)}</h1>
  <Menu
    title={workspace ? `Working folder: ${workspace}` : "Working folder"}
    items={folders}
    align="end"
  >
    <span class="folder">
      <Folder size={15} />
      <span class="truncated">{workspace ? folderName(workspace) : "No folder"}</span>
    </span>
  </Menu>
  <button
    class="button quiet square"
    aria-label="New chat"
    title="New chat"
    onclick={() => oncreate(workspace)}
  >
    <SquarePen size={16} />
  </button>
</header>

<style>
  header {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    height: var(--bar-height);
    padding: 0 var(--space-2);
    border-bottom: var(--hairline);
  }
  .list:not(:hover) {
    background: none;
  }
  h1 {
    flex: 1;
    padding-left: var(--space-1);
    font-size: var(--type-control);
    font-weight: 600;
  }
  .folder {
    display: flex;
    align-items: center;
    gap: 6px;
    max-width: min(200px, 28vw);
    color: var(--muted);
    font-weight: 400;
  }
</style>
