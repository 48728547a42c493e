// What a stand-alone file has in place of the frame handler: it serves a page from its capsule.
import { start } from "./capsule";
import { startWorker } from "./worker";

// The page's half touches the document as it loads, so a worker must not load it.
declare const require: (path: "./page") => typeof import("./page");

if (start?.worker) startWorker(start.address, start.worker);
else require("./page").startPage();
