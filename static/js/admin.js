// The admin: a decision is sent once, a measure brings its usual term, and an open filter closes on a click elsewhere.

for (const form of document.querySelectorAll("form[data-once]")) {
  // Disabling the button would drop its value from the request.
  form.addEventListener("submit", (event) => {
    if (form.hasAttribute("aria-busy")) event.preventDefault();
    form.setAttribute("aria-busy", "true");
    // A request that was stopped or lost may be sent again; the server ignores a repeat.
    setTimeout(() => form.removeAttribute("aria-busy"), 5000);
  });
  addEventListener("pageshow", () => form.removeAttribute("aria-busy"));
}

// Otherwise an annulment could keep a mute's term, and lapse after a day.
for (const measure of document.querySelectorAll("[data-hours]")) {
  measure.addEventListener("change", () => {
    const term = document.querySelector(
      `[name="hours"][value="${measure.getAttribute("data-hours")}"]`,
    );
    if (term instanceof HTMLInputElement) term.checked = true;
  });
}

addEventListener("click", ({ target }) => {
  for (const filter of document.querySelectorAll(".filters details[open]")) {
    if (!(target instanceof Node && filter.contains(target))) filter.removeAttribute("open");
  }
});
