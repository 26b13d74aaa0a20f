// On a phone the quick phrases take the bar's place, so that sending one never covers the table.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export function setUpPhraseStrip() {
  const strip = document.getElementById("phrase-strip");
  if (!strip) return;
  const toggle = element("side-toggle");
  const close = () => {
    if (strip.contains(document.activeElement)) toggle.focus();
    strip.hidden = true;
  };
  // With nothing to say, or a message to read, the button opens the whole panel.
  const offerFirst = (/** @type {MouseEvent} */ event) => {
    const cannotSpeak = document.querySelector("#chat[hidden], .phrases[hidden]");
    const wantsPanel = cannotSpeak || toggle.matches('.unread, [aria-expanded="true"]');
    if (wantsPanel || !strip.hidden) return;
    event.stopImmediatePropagation();
    strip.hidden = false;
    strip.querySelector("button")?.focus();
  };
  toggle.addEventListener("click", offerFirst, true);
  strip.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button");
    if (button && "opensPanel" in button.dataset) toggle.click();
    if (button) close();
  });
  document.querySelector(".stage")?.addEventListener("pointerdown", close);
  addEventListener("keydown", ({ key }) => key === "Escape" && close());
}
