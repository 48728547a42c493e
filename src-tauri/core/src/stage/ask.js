// The body of an async function. The bridge is the document's first script, but may not have
// arrived yet; a document that loads without one is not the page.
while (!window.__vitrine?.stage) {
  if (document.readyState === "complete") return "";
  await new Promise((resolve) => setTimeout(resolve, 1));
}
return JSON.stringify((await window.__vitrine.stage.CALL()) ?? null, (_, value) =>
  typeof value === "string" ? value.toWellFormed() : value,
);
