// What the points show besides checkers, and the same in words for screen readers.
import { gettext } from "../../js/i18n.js";
import { BAR, OFF } from "./turn.js";
import { checkersInWords, placeName } from "./words.js";

// `reader` is the seat whose numbers the points bear, and `steps` are those not yet confirmed.
export function markPoints(surface, { view, steps, sides, reader, origins, selected, ways }) {
  for (const [place, cell] of surface.cells) {
    const point = surface.pointOf(reader, place);
    const counts = sides.map((side, seat) => side[surface.pointOf(seat, place)] ?? 0);
    const movable = origins.includes(point);
    cell.classList.toggle("movable", movable);
    cell.classList.remove("vacated");
    cell.toggleAttribute("data-target", ways.has(point));
    cell.classList.toggle("far", ways.get(point)?.length > 1);
    cell.setAttribute("aria-selected", point === selected);
    const isTray = place.startsWith("off");
    cell.firstChild.dataset.text = isTray ? gettext("borne off: %(count)s", { count: counts[0] + counts[1] }) : Number(place) ? point : "";
    cell.setAttribute("aria-label", [
      placeName(Number(place) ? point : isTray ? OFF : BAR), checkersInWords(counts),
      movable && gettext("can move"), ways.has(point) && gettext("possible move"),
    ].filter(Boolean).join(", "));
    for (const checker of cell.lastChild.children) checker.classList.remove("arrived");
  }
  const latest = steps.length ? { seat: view.turn, steps } : view.last;
  if (latest) markLastTurn(surface, latest);
}

function markLastTurn(surface, { seat, steps }) {
  const gains = new Map();
  for (const { from, to } of steps) gains.set(from, (gains.get(from) ?? 0) - 1).set(to, (gains.get(to) ?? 0) + 1);
  for (const [point, gain] of gains) {
    if (gain < 0) surface.cellOf(seat, point).classList.add("vacated");
    if (gain > 0) for (const checker of surface.checkersOn(seat, point).slice(-gain)) checker.classList.add("arrived");
  }
}
