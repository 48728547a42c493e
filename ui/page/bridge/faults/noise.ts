const NOISE = [
  /^ResizeObserver loop/,
  // Refusals that any browser gives without a gesture, a permission or a device.
  /^(NotAllowedError|OverconstrainedError|NotReadableError)\b/,
  /^\w+Error: .*(transient activation|user (gesture|activation)|not focused)/i,
  /^\w+Error: Fullscreen/i,
  /^NotFoundError: .*device/i,
  /^InvalidStateError: Failed to start the audio device/,
  // Work that the page itself called off: a fetch, a play(), an animation, a view transition.
  /^AbortError\b/,
];

/** Media that cannot play has its own report, as a resource. */
const UNPLAYABLE = /^play@\[native code\]/;

/** Whether an error says nothing about the page, because a working page meets it too. */
export function isNoise(message: string, error: unknown): boolean {
  if (window.GeolocationPositionError && error instanceof GeolocationPositionError) return true;
  return NOISE.some((noise) => noise.test(message)) || UNPLAYABLE.test(Object(error).stack ?? "");
}
