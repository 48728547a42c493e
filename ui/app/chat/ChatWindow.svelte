<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import { onMount } from "svelte";
  import { MediaQuery } from "svelte/reactivity";
  import Placard from "../design/Placard.svelte";
  import { attempt, showToast } from "../design/toast.svelte";
  import Toasts from "../design/Toasts.svelte";
  import { onSignal } from "../platform";
  import type { Signal } from "../wire";
  import ChatHeader from "./ChatHeader.svelte";
  import ChatList from "./ChatList.svelte";
  import Composer from "./Composer.svelte";
  import { Desk } from "./desk.svelte";
  import Drawer from "./Drawer.svelte";
  import Transcript from "./Transcript.svelte";
  import Warnings from "./Warnings.svelte";
  import Welcome from "./Welcome.svelte";

  const desk = new Desk();
  const wide = new MediaQuery("min-width: 900px");
  let sidebarOpen = $state(true);
  let drawerOpen = $state(false);
  let composer: Composer;
  let transcript: Transcript | undefined = $state();

  onMount(() => {
    composer.focus();
    void attempt(Promise.all([onSignal(receive), desk.start()]));
  });

  $effect(() => {
    if (wide.current) drawerOpen = false;
  });

  function receive(signal: Signal): void {
    if (signal.type === "toast") showToast(signal.toast);
    else if (signal.type === "new-chat") void go(desk.create(desk.chat?.workspace ?? null));
    else if (signal.type === "focus-composer") composer.focus();
    else if (signal.type === "closing") void desk.draft.save();
  }

  async function go(move: Promise<void>): Promise<void> {
    drawerOpen = false;
    await attempt(move);
    composer.focus();
  }

  function toggleList(): void {
    if (wide.current) sidebarOpen = !sidebarOpen;
    else drawerOpen = true;
  }

  function suggest(text: string): void {
    desk.draft.text = desk.draft.text.trim() ? `${desk.draft.text}\n${text}` : text;
    composer.focus();
  }

  function send(): void {
    transcript?.stickToEnd();
    void desk.send();
  }

  function onKey(event: KeyboardEvent): void {
    // Escape first belongs to whatever it can close: a menu, the drawer, an input method.
    if (event.defaultPrevented || event.isComposing || drawerOpen) return;
    if (event.key === "Escape") desk.stop();
  }
</script>

<svelte:window onkeydown={onKey} onblur={() => desk.draft.save()} />

{#snippet list()}
  <ChatList
    chats={desk.chats}
    current={desk.chat?.id}
    busy={desk.busy}
    onopen={(chat) => go(desk.open(chat))}
  />
{/snippet}

<div class="window">
  {#if wide.current && sidebarOpen}<div class="sidebar">{@render list()}</div>{/if}
  <div class="chat">
    <ChatHeader
      chat={desk.chat}
      listOpen={wide.current ? sidebarOpen : drawerOpen}
      ontogglelist={toggleList}
      oncreate={(workspace) => go(desk.create(workspace))}
    />
    <main>
      <Warnings setup={desk.setup} onreload={() => attempt(desk.readSetup())} />
      <div class="pane">
        {#if desk.failure}
          <Placard icon={CircleAlert} heading="Your chats could not be opened" text={desk.failure}>
            <button class="button outlined" onclick={() => desk.openNewest()}>Try again</button>
          </Placard>
        {:else if desk.messages.length > 0 || desk.running}
          {#key desk.chat?.id}<Transcript
              bind:this={transcript}
              {desk}
              onanswered={() => composer.focus()}
            />{/key}
        {:else if desk.chat && desk.setup}
          <Welcome setup={desk.setup} onsuggest={suggest} onlook={() => desk.readSetup()} />
        {/if}
        <Toasts />
      </div>
      <Composer
        bind:this={composer}
        draft={desk.draft}
        agent={desk.setup?.agent?.label}
        running={desk.running}
        onsend={send}
        onstop={() => desk.stop()}
      />
    </main>
  </div>
</div>

<Drawer bind:open={drawerOpen} label="Chats">{@render list()}</Drawer>

<style>
  .window {
    display: flex;
    height: 100%;
  }
  .sidebar {
    flex: none;
    width: 256px;
    border-right: var(--hairline);
  }
  .chat,
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }
  .pane {
    position: relative;
    flex: 1;
    min-height: 0;
  }
</style>
