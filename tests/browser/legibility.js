// Evaluated in a page: every piece of text that is sliced, cut short, off the screen or covered.
() => {
  const faults = [];
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const everythingIsHit = new CSSStyleSheet();
  everythingIsHit.replaceSync("* { pointer-events: auto !important; }");
  document.adoptedStyleSheets = [everythingIsHit];

  const linesOf = (node, from = 0, to = node.length) => {
    const range = new Range();
    range.setStart(node, from);
    range.setEnd(node, to);
    return [...range.getClientRects()].filter(({ width }) => width > 0.5);
  };

  // The box that the ancestors leave open. A list that scrolls hides nothing for good.
  const windowOf = (element) => {
    const open = { left: 0, top: 0, right: innerWidth, bottom: innerHeight, scrolls: false };
    for (let around = element; around !== document.body; around = around.parentElement) {
      const style = getComputedStyle(around);
      if (style.overflow === "visible" || style.display === "contents") continue;
      const box = around.getBoundingClientRect();
      open.scrolls ||= /auto|scroll/.test(style.overflow);
      open.left = Math.max(open.left, box.left);
      open.top = Math.max(open.top, box.top);
      open.right = Math.min(open.right, box.right);
      open.bottom = Math.min(open.bottom, box.bottom);
    }
    return open;
  };

  const paints = (element) => {
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    const alpha = Number(backgroundColor.match(/[\d.]+/g)[3] ?? 1);
    const picture = backgroundImage !== "none" || element.matches("img, svg.card");
    return Number(opacity) > 0.3 && (alpha > 0.5 || picture);
  };

  const coverOf = (element, line) => {
    const y = line.top + line.height / 2;
    for (const x of [line.left + 2, line.left + line.width / 2, line.right - 2]) {
      for (const over of document.elementsFromPoint(x, y)) {
        if (over.contains(element) || element.contains(over)) break;
        if (paints(over)) return over;
      }
    }
    return null;
  };

  const shownNames = new Map();
  const checkName = (node, open, fault) => {
    const fits = (_, at) => (linesOf(node, at, at + 1)[0]?.right ?? 0) <= open.right - 8;
    const whole = linesOf(node).every(({ right }) => right <= open.right + 1);
    const shown = whole ? node.data : node.data.split("").filter(fits).join("");
    const { seat } = node.parentElement.closest("[data-seat]")?.dataset ?? {};
    if (shown.replace("…", "").length < Math.min(3, node.length))
      fault(`is cut down to «${shown}»`);
    if ((shownNames.get(shown) ?? seat) !== seat) fault(`looks like another name: «${shown}»`);
    shownNames.set(shown, seat);
  };

  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const element = node.parentElement;
    // Cards and pieces overlap by design.
    if (!node.data.trim() || element.closest(".unseen, .card, svg, noscript")) continue;
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    const fault = (what) => faults.push(`«${node.data.trim().slice(0, 40)}» ${what}`);
    const open = windowOf(element);
    const isName = element.matches(".name");
    // The list of moves has the news in full.
    const mayBeCut = isName || element.closest(".happened");
    if (isName) checkName(node, open, fault);
    for (const line of open.scrolls ? [] : linesOf(node)) {
      const slack = line.height * 0.17;
      const inside = line.top + slack >= open.top && line.bottom - slack <= open.bottom;
      const outside = line.top + slack >= open.bottom || line.bottom - slack <= open.top;
      const cut = outside || line.left < open.left - 1 || line.right > open.right + 1;
      if (!inside && !outside) fault("is sliced through a line");
      else if (cut && !mayBeCut) fault("is cut short");
      const seen = new DOMRect(
        line.x,
        line.y,
        Math.min(line.right, open.right) - line.x,
        line.height,
      );
      const cover = inside && seen.width > 4 && coverOf(element, seen);
      if (cover) fault(`is covered by ${cover.localName}.${cover.getAttribute("class")}`);
    }
  }
  document.adoptedStyleSheets = [];
  return [...new Set(faults)];
};
