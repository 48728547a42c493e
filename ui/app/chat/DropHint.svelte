<script lang="ts">
  // What letting go of the files that are held over the window would do.
  import AppWindow from "@lucide/svelte/icons/app-window";
  import Paperclip from "@lucide/svelte/icons/paperclip";
  import Placard from "../design/Placard.svelte";

  const { attaching }: { attaching: boolean } = $props();
</script>

{#if attaching}
  <Placard
    icon={Paperclip}
    heading="Drop to attach"
    text="It goes to the agent with your message."
  />
{:else}
  <Placard
    icon={AppWindow}
    heading="Drop to open as a page"
    text="To attach it instead, drop it on the message box below."
  />
{/if}
