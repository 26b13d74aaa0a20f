// Taps, drags and arrow keys on a board whose places are buttons with `data-place`.
const DRAG_PIXELS = 6;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const placeOf = (element) => element?.closest("[data-place]")?.dataset.place ?? null;
const placeUnder = ({ clientX, clientY }) => placeOf(document.elementFromPoint(clientX, clientY));

// `grab(place)` gives `{piece, fresh}` if a piece can be lifted there; fresh means that this very
// press selected it, so its release is no tap. The others are tap, drop, hover and cancel.
export function watchPointer(field, player) {
  let held = null;
  let spent = false;

  const letGo = () => {
    held?.piece.classList.remove("dragged");
    held?.piece.style.removeProperty("transform");
    held = null;
  };

  field.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return;
    const place = placeOf(event.target);
    const grabbed = place && player.grab(place);
    letGo();
    spent = Boolean(grabbed?.fresh);
    if (grabbed) held = { piece: grabbed.piece, place, x: event.clientX, y: event.clientY };
  });

  addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    if (held && !held.centre && Math.hypot(event.clientX - held.x, event.clientY - held.y) > DRAG_PIXELS) {
      for (const motion of held.piece.getAnimations()) motion.finish();
      const box = held.piece.getBoundingClientRect();
      held.centre = [box.left + box.width / 2, box.top + box.height / 2];
      held.piece.classList.add("dragged");
    }
    if (held?.centre) held.piece.style.transform = `translate(${event.clientX - held.centre[0]}px, ${event.clientY - held.centre[1]}px)`;
    if (held?.centre || event.pointerType === "mouse") player.hover(placeUnder(event));
  });

  addEventListener("pointerup", (event) => {
    if (!event.isPrimary) return;
    const place = held?.centre ? placeUnder(event) : null;
    const from = held?.place;
    letGo();
    if (event.pointerType !== "mouse") player.hover(null);
    if (place === null || place === from) return;
    spent = true;
    player.drop(from, place);
  });

  addEventListener("pointercancel", letGo);
  // The focus stays with the page, where a replay's arrow keys need it.
  field.addEventListener("mousedown", (event) => event.preventDefault());
  field.addEventListener("click", (event) => {
    const place = placeOf(event.target);
    if (place && !(spent && event.detail)) player.tap(place);
    spent = false;
  });
  field.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (event.pointerType === "touch") return;
    letGo();
    player.cancel();
  });
}

// One tab stop for a whole grid, which the arrow keys move.
export class Cursor {
  #column = 0;

  constructor(grid) {
    this.grid = grid;
    grid.addEventListener("focusin", ({ target }) => this.restOn(target));
    grid.addEventListener("keydown", (event) => this.#step(event));
  }

  get hasFocus() {
    return this.grid.contains(document.activeElement);
  }

  restOn(cell) {
    if (this.cell) this.cell.tabIndex = -1;
    this.cell = cell;
    cell.tabIndex = 0;
  }

  focus(cell = this.cell) {
    cell.focus({ preventScroll: true });
  }

  // An arrow pressed anywhere on the page brings the focus to the board.
  summon(event) {
    if (!(event.code in ARROWS) || event.target.closest("ol")) return;
    event.preventDefault();
    this.focus();
  }

  #step(event) {
    if (!(event.code in ARROWS) || event.altKey) return;
    event.preventDefault();
    const [down, right] = ARROWS[event.code];
    const rows = [...this.grid.querySelectorAll("[role=row]")].map((row) => [...row.querySelectorAll("[data-place]")]);
    const row = rows.findIndex((cells) => cells.includes(this.cell));
    if (rows[row].length > 1) this.#column = rows[row].indexOf(this.cell);
    const cells = rows[row + down] ?? rows[row];
    this.focus(cells[Math.max(0, Math.min(cells.length - 1, this.#column + right))]);
  }
}
