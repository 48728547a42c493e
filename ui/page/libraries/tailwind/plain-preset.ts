// The CDN's script has this configuration and input stylesheet, unless the page gives its own.
export const config = {};
export const css = "";
