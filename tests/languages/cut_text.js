// The texts of a page that a phone does not show whole. What can be scrolled to is whole.
() => {
  const cut = [];
  const isOutside = (a, b) => a.left < b.left - 1 || a.right > b.right + 1;
  const isBelow = (a, b) => a.top < b.top - 4 || a.bottom > b.bottom + 4;
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = node.parentElement;
    if (!/[⟦⟧ŭ]/.test(node.data) || !parent.checkVisibility() || parent.closest(".unseen")) continue;
    const range = document.createRange();
    range.selectNode(node);
    const text = range.getBoundingClientRect();
    for (let box = parent; box; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (/auto|scroll/.test(style.overflowX) && !box.matches("dialog")) break;
      const edges = box.getBoundingClientRect();
      const clips = style.overflowX !== "visible" && !box.matches("dialog");
      const spills = style.display !== "inline" && style.display !== "contents" && isOutside(text, edges);
      if ((spills && !box.closest("svg")) || (clips && isBelow(text, edges))) {
        cut.push(node.data);
        break;
      }
    }
  }
  const pen = document.createElement("canvas").getContext("2d");
  for (const field of document.querySelectorAll("input[placeholder], select")) {
    const text = field.placeholder ?? field.selectedOptions[0]?.text ?? "";
    const { font, paddingLeft } = getComputedStyle(field);
    pen.font = font;
    const room = field.clientWidth - 2 * Number.parseFloat(paddingLeft);
    if (field.checkVisibility() && pen.measureText(text).width > room + 1) cut.push(text);
  }
  if (document.documentElement.scrollWidth > 360) cut.push("The page is too wide.");
  return cut;
};
