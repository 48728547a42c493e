// Adapts a page's WebGL to being captured, and to a machine that draws it without a GPU.
import { intercept } from "../../shared/intercept";

const { drawImage } = CanvasRenderingContext2D.prototype;
const { getContext } = HTMLCanvasElement.prototype;

let newest: HTMLCanvasElement | undefined;
let scratch: CanvasRenderingContext2D | undefined;

/** A snapshot comes after the frame is presented, when WebGL has normally cleared its buffer. */
export function preserveWebGlBuffers(): void {
  intercept(HTMLCanvasElement.prototype, "getContext", (proceed, args, canvas) => {
    if (!String(args[0]).includes("webgl")) return proceed();
    args[1] = { ...args[1], preserveDrawingBuffer: true };
    newest = canvas;
    return proceed();
  });
}

/** WebGL draws later and in other threads, so a frame shows its cost only once its pixels are read. */
export function finishWebGlDrawing(): void {
  if (!newest?.isConnected || !newest.width || !newest.height) return;
  scratch ??= getContext.call(document.createElement("canvas"), "2d") as CanvasRenderingContext2D;
  drawImage.call(scratch, newest, 0, 0, 1, 1, 0, 0, 1, 1);
}
