import { openWindow } from "../design/open-window";
import SettingsWindow from "./SettingsWindow.svelte";

openWindow(SettingsWindow);
