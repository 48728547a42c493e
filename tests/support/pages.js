/** A whole HTML document. */
export const page = (title, body = `<h1>${title}</h1>`) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>${title}</title>
<style>body { margin: 0; font: 16px sans-serif; background: white; }</style>
${body}
</html>
`;

export const throwingPage = (title, message) =>
  page(title, `<h1>${title}</h1>\n<script>throw new Error("${message}");</script>`);

export const endlessPage = (title) => page(title, `<h1>${title}</h1>\n<script>for (;;);</script>`);

export const TALL = { height: 3000, top: [0, 80, 160], bottom: [200, 40, 0] };

/** A page far taller than a window, with one colour along its top and another along its bottom. */
export const tallPage = (title, heading, closing) =>
  page(
    title,
    `<div style="height: 100px; background: rgb(${TALL.top})"></div>
<div style="height: ${TALL.height - 400}px; overflow: hidden"><h1>${heading}</h1></div>
<div style="height: 200px">${closing}</div>
<div style="height: 100px; background: rgb(${TALL.bottom})"></div>`,
  );
