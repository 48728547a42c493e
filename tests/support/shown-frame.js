/** This selects the frame of the page that a pane shows, once that has loaded. */
export const SHOWN_FRAME = "[aria-busy=false] > * > iframe.front";
