// The header's menu closes as menus do: on a tap elsewhere, or on Escape.
const menu = document.querySelector(".own-menu");

if (menu instanceof HTMLDetailsElement) {
  document.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Node && !menu.contains(target)) menu.open = false;
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}
