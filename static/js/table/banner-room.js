// A banner that stands over the status line takes its place, instead of slicing through it.
import { setStyle } from "../dom.js";

/** @param {HTMLElement} status */
export function yieldToBanners(status) {
  const banners = document.querySelector(".banners");
  if (!banners) return;
  const observer = new ResizeObserver(() => {
    const [over, under] = [banners, status].map((part) => part.getBoundingClientRect());
    const across = over.left < under.right && under.left < over.right;
    const down = over.height > 0 && over.top < under.bottom && under.top < over.bottom;
    status.classList.toggle("under-banner", across && down);
  });
  observer.observe(banners);
  observer.observe(status);
}

/**
 * Banners stand on the status line, for a board that has no other room for them.
 * @param {HTMLElement} status
 */
export function bannersOverStatus(status) {
  const stage = status.closest(".stage");
  const banners = stage?.querySelector(".banners");
  if (!stage || !(banners instanceof HTMLElement)) return;
  const place = () => {
    const [line, whole] = [status, stage].map((part) => part.getBoundingClientRect());
    banners.classList.toggle("over-status", line.width > 0);
    setStyle(banners, {
      "--status-top": `${line.top - whole.top}px`,
      "--status-left": `${line.left - whole.left}px`,
      "--status-width": `${line.width}px`,
    });
  };
  // Placing them changes their size, which an observer may not do while it is being told.
  const sizes = new ResizeObserver(() => requestAnimationFrame(place));
  for (const part of [stage, status]) sizes.observe(part);
}
