import { openWindow } from "../design/open-window";
import GalleryWindow from "./GalleryWindow.svelte";

openWindow(GalleryWindow);
