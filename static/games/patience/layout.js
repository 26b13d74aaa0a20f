// Where every pile and card lies in a field of a given size. Steps are in card widths.
const HEIGHT = 1.4;
const PLAIN_BELOW = 76;
const LEGIBLE_WIDTH = 28;
const FINGER = 30;

const length = (steps) => steps.reduce((sum, step) => sum + step, HEIGHT);

function blend(short, long, room) {
  const share = Math.min(1, Math.max(0, (room - length(short)) / (length(long) - length(short) || 1)));
  return short.map((step, index) => step + (long[index] - step) * share);
}

// A column that is too long first closes up to the cards' indices, then takes smaller cards,
// and only then folds the middles of its runs, whose ends tell what lies between.
function spread(pile, width, room, follows) {
  const { cards, down, free } = pile;
  const index = width < PLAIN_BELOW ? 0.48 : 0.36;
  const steps = (back, face) => cards.slice(0, -1).map((code, at) => (at < down && !code ? back : face(at)));
  const inRun = (at) => at > down && follows(cards[at], cards[at - 1]) && follows(cards[at + 1], cards[at]);
  const roomy = steps(width < PLAIN_BELOW ? 0.2 : 0.14, (at) => Math.max(index + 0.04, at < free ? 0 : Math.min(0.8, FINGER / width)));
  const tight = steps(0.07, () => index);
  const folded = steps(0.07, (at) => (inRun(at) ? 0.12 : index));
  const smallest = Math.max(LEGIBLE_WIDTH, width * 0.7);
  const fitted = Math.min(width, Math.max(room / length(tight), Math.min(smallest, room / length(folded))));
  const chosen = room / fitted >= length(tight) ? blend(tight, roomy, room / fitted) : blend(folded, tight, room / fitted);
  return { width: fitted, offsets: cards.map((_, at) => (length(chosen.slice(0, at)) - HEIGHT) * fitted) };
}

// The small piles lie above the columns or, on a phone on its side, at either hand.
function corners(piles, field) {
  const [columns, homes] = ["column", "home"].map((kind) => piles.filter((pile) => pile.kind === kind));
  const sideways = field.height < 400 && field.width > field.height * 1.4;
  const across = columns.length + (sideways ? 2.4 : 0);
  const width = Math.floor(Math.min(field.width / across / 1.07, field.height / (sideways ? 4.6 : 6.6), 136));
  const pitch = Math.min(field.width / across, width * 1.24);
  const x = (place) => (field.width - pitch * across + pitch - width) / 2 + place * pitch;
  const below = width * HEIGHT + Math.max(12, width * 0.2);
  const corner = (pile) => {
    const [column, home] = [columns.indexOf(pile), homes.indexOf(pile)];
    if (column >= 0) return sideways ? [x(column + 1.2), 0] : [x(column), below];
    if (home < 0 && sideways) return [x(0), pile.kind === "stock" ? 0 : below];
    if (home < 0) return [x(pile.kind === "stock" ? 0 : 1), 0];
    if (sideways) return [x(across - 1), home * Math.min(below, (field.height - width * HEIGHT) / (homes.length - 1))];
    return [x(across - homes.length + home), 0];
  };
  return { width, sideways, corner };
}

/** For each pile, its slot and its cards' `spots`, in pixels. */
export function layOut(piles, field, follows) {
  const { width, sideways, corner } = corners(piles, field);
  const look = width < PLAIN_BELOW ? "plain" : "full";
  return piles.map((pile) => {
    const [x, y] = corner(pile);
    if (pile.kind === "column") {
      const column = spread(pile, width, field.height - y, follows);
      const spots = column.offsets.map((offset) => ({ x: x + (width - column.width) / 2, y: y + offset, width: column.width, look }));
      return { x, y, width, height: (column.offsets.at(-1) ?? 0) + column.width * HEIGHT, spots };
    }
    const shift = (at) => (pile.fan?.(at) ?? 0) * width;
    const last = pile.cards.length - 1;
    const spots = pile.cards.map((_, at) => (sideways
      ? { x, y: y + shift(at), width, look }
      : { x: x + shift(at), y, width, look: at < last && shift(at) < shift(at + 1) ? "fanned" : look }));
    return { x, y, width, height: width * HEIGHT, spots };
  });
}
