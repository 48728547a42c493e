// This expression gives the bridge its configuration. It runs before any script of the page's.
(() => {
  const request = new XMLHttpRequest();
  request.open("GET", "/.vitrine/config", false);
  request.send();
  return request.responseText;
})();
