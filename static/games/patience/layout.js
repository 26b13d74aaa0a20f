// Where every pile and card lies in a field of a given size. Steps are in card widths.
const HEIGHT = 1.4;
const PLAIN_BELOW = 76;
const LEGIBLE_WIDTH = 28;
const FINGER = 30;
const TOOL = 46;
// The strip of a card that shows its index. The `close` look prints it at the very edge.
const INDEX = { full: 0.36, plain: 0.48, close: 0.39, large: 0.53 };

const length = (steps) => steps.reduce((sum, step) => sum + step, HEIGHT);

function blend(short, long, room) {
  const share = Math.min(1, Math.max(0, (room - length(short)) / (length(long) - length(short) || 1)));
  return short.map((step, index) => step + (long[index] - step) * share);
}

// A column that is too long first closes up to the cards' indices, then takes smaller cards,
// and only then folds the middles of its runs, whose ends tell what lies between.
function spread(pile, { width, look, large }, room, follows) {
  const { cards, down, free } = pile;
  const steps = (back, face) => cards.slice(0, -1).map((code, at) => (at < down && !code ? back : face(at)));
  const inRun = (at) => at > down && follows(cards[at], cards[at - 1]) && follows(cards[at + 1], cards[at]);
  const usual = INDEX[large ? "large" : look];
  const close = !large && look === "plain" && length(steps(0.07, () => usual)) * width > room;
  const index = close ? INDEX.close : usual;
  const roomy = steps(look === "plain" ? 0.2 : 0.14, (at) => Math.max(index + 0.04, at < free ? 0 : Math.min(0.8, FINGER / width)));
  const tight = steps(0.07, () => index);
  const folded = steps(0.07, (at) => (inRun(at) ? 0.12 : index));
  const smallest = Math.max(LEGIBLE_WIDTH, width * 0.7);
  const fitted = Math.min(width, Math.max(room / length(tight), Math.min(smallest, room / length(folded))));
  const chosen = room / fitted >= length(tight) ? blend(tight, roomy, room / fitted) : blend(folded, tight, room / fitted);
  return { width: fitted, look: close ? "close" : look, offsets: cards.map((_, at) => (length(chosen.slice(0, at)) - HEIGHT) * fitted) };
}

// So many places across the field: the width of a card, and where each place begins.
function places(field, across, down) {
  const width = Math.floor(Math.min(field.width / across / 1.07, field.height / down, 136));
  const pitch = Math.min(field.width / across, width * 1.24);
  return { width, x: (place) => (field.width - pitch * across + pitch - width) / 2 + place * pitch };
}

// Each posture gives the corner of every pile and tool, and the `floor` that columns end on.
// Those for phones are drawn for the right hand.
const POSTURES = {
  desk(field, { columns, homes }) {
    const { width, x } = places(field, columns, 6.6);
    return {
      width, floor: field.height, stock: [x(0), 0], waste: [x(1), 0], tools: [],
      column: (at) => [x(at), width * HEIGHT + Math.max(12, width * 0.2)],
      home: (at) => [x(columns - homes + at), 0],
    };
  },

  // The stock, the waste and the tools take the bottom row.
  upright(field, { columns, homes, waste }) {
    const { width, x } = places(field, columns, 8);
    const row = Math.max(width * HEIGHT, TOOL);
    const [y, toolY] = [width * HEIGHT, TOOL].map((height) => field.height - (row + height) / 2);
    const last = x(columns - 1) - 4;
    const tools = last - width * (waste ? 2.2 : 0.8) - 14;
    return {
      width, floor: field.height - row - 6, stock: [last, y], waste: [last - width * 1.28, y],
      tools: [[tools - TOOL, toolY], [tools - 2 * TOOL - 8, toolY]],
      column: (at) => [x(at), width * HEIGHT + Math.max(8, width * 0.2)],
      home: (at) => [x(columns - homes + at), 0],
    };
  },

  // The columns take the whole height. The rest lies at either hand.
  sideways(field, { columns, homes, waste }) {
    const abreast = waste ? 2 : 1;
    const across = columns + abreast + 1.4;
    const { width, x } = places(field, across, 4.6);
    const tall = width * HEIGHT;
    const [last, bottom] = [x(across - 1) - Math.max(0, TOOL - width) / 2, field.height - tall];
    const step = Math.min(tall + 6, (bottom - (waste ? TOOL + 6 : 0)) / (homes / abreast - 1));
    const overStock = (at) => [last + (width - TOOL) / 2, bottom - width * 0.8 - (at + 1) * (TOOL + 8) - 4];
    return {
      width, floor: field.height, stock: [last, bottom], waste: [last, bottom - tall - width * 0.28],
      tools: [0, 1].map((at) => (waste ? [x(0) + at * (TOOL + 6), field.height - TOOL] : overStock(at))),
      column: (at) => [x(at + abreast + 0.2), 0],
      home: (at) => [x(at % abreast), Math.floor(at / abreast) * step],
    };
  },
};

export function postureOf({ width, height }) {
  if (height > width) return "upright";
  return height < 400 && width > height * 1.4 ? "sideways" : "desk";
}

/**
 * For each pile, its slot and its cards' `spots`, in pixels; and the corners of undo and hint,
 * where they leave the bar. `left` is for the left hand, and `large` for the large-print deck.
 */
export function layOut(piles, field, follows, { left = false, large = false } = {}) {
  const of = (kind) => piles.filter((pile) => pile.kind === kind);
  const [columns, homes] = [of("column"), of("home")];
  const posture = postureOf(field);
  const plan = POSTURES[posture](field, { columns: columns.length, homes: homes.length, waste: of("waste").length > 0 });
  const { width } = plan;
  const look = width < PLAIN_BELOW ? "plain" : "full";
  const mirrored = left && posture !== "desk";
  const flip = ([x, y], size = width) => [mirrored ? field.width - size - x : x, y];

  function column(pile) {
    // Columns keep their order, which their numbers on the keyboard follow.
    const at = columns.indexOf(pile);
    const [x, y] = flip(plan.column(mirrored ? columns.length - 1 - at : at));
    const fitted = spread(pile, { width, look, large }, plan.floor - y, follows);
    const spots = fitted.offsets.map((offset) => ({ x: x + (width - fitted.width) / 2, y: y + offset, width: fitted.width, look: fitted.look }));
    return { x, y, width, height: (fitted.offsets.at(-1) ?? 0) + fitted.width * HEIGHT, spots };
  }

  function heap(pile) {
    const [x, y] = flip(pile.kind === "home" ? plan.home(homes.indexOf(pile)) : plan[pile.kind]);
    const last = pile.cards.length - 1;
    const fan = (at) => (pile.fan?.(at) ?? 0) * width * (large && pile.kind === "waste" && posture === "sideways" ? 1.15 : 1);
    // A fan that would run off the field grows backwards instead, from its top card.
    const backwards = posture === "sideways" || (posture === "upright" && !left);
    // The stock grows from its bottom card, so that a deal leaves the rest of it where it lies.
    const shift = (at) => (!backwards ? fan(at) : pile.kind === "stock" ? -fan(at) : fan(at) - fan(last));
    const spots = pile.cards.map((_, at) => (posture === "sideways"
      ? { x, y: y + shift(at), width, look }
      : { x: x + shift(at), y, width, look: at < last && shift(at) < shift(at + 1) ? "fanned" : look }));
    return { x, y, width, height: width * HEIGHT, spots };
  }

  return {
    slots: piles.map((pile) => (pile.kind === "column" ? column(pile) : heap(pile))),
    tools: plan.tools.map((corner) => flip(corner, TOOL)),
  };
}
