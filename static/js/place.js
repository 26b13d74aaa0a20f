// Keeping the visitor's place: filters in the address, and the selected tab in view.

for (const tab of document.querySelectorAll(".tabs [aria-current]")) {
  const strip = tab.closest(".tabs");
  if (!strip) continue;
  const [inner, outer] = [tab.getBoundingClientRect(), strip.getBoundingClientRect()];
  // scrollIntoView would move the page as well.
  strip.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
}

// The address names the list on show, so that Back, a reload and a shared link bring it again.
document.addEventListener("htmx:afterRequest", (event) => {
  const { elt, xhr, successful } = /** @type {CustomEvent} */ (event).detail;
  if (!successful || !elt.matches("[data-in-address]")) return;
  const { pathname, searchParams } = new URL(xhr.responseURL);
  const query = String(new URLSearchParams([...searchParams].filter(([, value]) => value)));
  const address = query ? `${pathname}?${query}` : pathname;
  history.replaceState(history.state, "", address);
  document.querySelector('.site-footer [name="next"]')?.setAttribute("value", address);
});
