// Stepping through the errors of a truth and an output. The block keeps these names private.
{
  const comparisons = Array.from(document.querySelectorAll(".comparison"));
  let current = null;

  const outlineOnPage = (comparison) => {
    const pages = document.querySelector("aside[data-boxes]");
    if (!pages) return;
    for (const old of pages.querySelectorAll(".error-box")) old.remove();
    const thumbnails = pages.querySelectorAll(".thumbnail");
    const slice = JSON.parse(comparison.dataset.slices)[comparison.dataset.current - 1];
    const outlines = JSON.parse(pages.dataset.boxes).slice(...slice).map(([page, left, top, right, bottom]) => {
      const outline = Object.assign(document.createElement("span"), { className: "error-box" });
      outline.style.inset = [top, 1 - right, 1 - bottom, left].map((share) => `${share * 100}%`).join(" ");
      return thumbnails[page - 1].appendChild(outline);
    });
    if (!outlines.length) return;
    // Only the pages scroll: scrollIntoView would move the texts too.
    const box = outlines[0].getBoundingClientRect();
    const frame = pages.getBoundingClientRect();
    const bottom = Math.min(frame.bottom, innerHeight);
    if (box.top >= frame.top + 40 && box.bottom <= bottom) return;
    pages.scrollTop += box.top - frame.top - Math.max((bottom - frame.top - box.height) / 2, 8);
  };

  const choose = (comparison, number) => {
    const count = Number(comparison.dataset.errors);
    for (const mark of document.querySelectorAll(".comparison .current")) mark.classList.remove("current");
    const marks = Array.from(comparison.querySelectorAll(`[data-n~="${number}"]`));
    for (const mark of marks) mark.classList.add("current");
    comparison.querySelector("[role=status]").textContent = `${number} of ${count}`;
    comparison.dataset.current = number;
    current = comparison;
    return marks;
  };

  // It scrolls only if the error's start is out of sight in one of the texts.
  const bringIntoView = (comparison, marks) => {
    const head = comparison.querySelector(".comparison-head");
    const covered = parseFloat(getComputedStyle(head).top) + head.offsetHeight;
    const starts = ["del", "ins"].map((tag) => marks.find((mark) => mark.matches(tag)).getClientRects()[0]);
    const top = Math.min(...starts.map((start) => start.top));
    const bottom = Math.max(...starts.map((start) => start.bottom));
    if (top >= covered && bottom <= innerHeight - 40) return;
    scrollBy(0, top - covered - Math.max((innerHeight - covered - (bottom - top)) / 4, 4));
  };

  const step = (comparison, by) => {
    const count = Number(comparison.dataset.errors);
    const from = Number(comparison.dataset.current ?? (by > 0 ? 0 : 1));
    bringIntoView(comparison, choose(comparison, ((from + by - 1 + count) % count) + 1));
    outlineOnPage(comparison);
  };

  // The keys act on a result that is on the screen: the focused one, the last used, or the chosen one.
  const inUse = () => {
    const resultOf = (comparison) => comparison.closest(".result");
    const open = comparisons.filter((other) => Number(other.dataset.errors) && !other.closest("details:not([open])"));
    const ahead = open.filter((other) => resultOf(other).getBoundingClientRect().bottom > innerHeight / 3);
    const shown = open.filter((other) => {
      const { top, bottom } = resultOf(other).getBoundingClientRect();
      return top < innerHeight && bottom > parseFloat(getComputedStyle(other.firstElementChild).top);
    });
    const within = (selector) => shown.find((other) => resultOf(other).matches(selector));
    return within(":focus-within") ?? shown.find((other) => other === current) ?? within(":target") ?? ahead[0];
  };

  document.addEventListener("keydown", (event) => {
    const by = { n: 1, p: -1 }[event.key?.toLowerCase()];
    if (!by || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select, textarea")) return;
    const comparison = inUse();
    if (comparison) step(comparison, by);
  });
  addEventListener("hashchange", () => (current = null));

  for (const comparison of comparisons) {
    comparison.addEventListener("click", ({ target }) => {
      const mark = target.closest("[data-n]");
      if (target.dataset.step) step(comparison, Number(target.dataset.step));
      if (!mark) return;
      choose(comparison, parseInt(mark.dataset.n));
      outlineOnPage(comparison);
    });
  }

  // A copy is the text itself: without the breaks between rows, and with its invisible characters.
  document.addEventListener("copy", (event) => {
    const selection = getSelection();
    if (selection.isCollapsed) return;
    const range = selection.getRangeAt(0);
    const ancestor = range.commonAncestorContainer;
    if (!(ancestor.parentElement && (ancestor.closest ? ancestor : ancestor.parentElement).closest(".comparison .text"))) return;
    const copied = range.cloneContents();
    for (const pageBreak of copied.querySelectorAll("hr")) pageBreak.replaceWith("\f");
    for (const code of copied.querySelectorAll(".code")) {
      code.replaceWith(String.fromCodePoint(parseInt(code.title.slice(2), 16)));
    }
    event.clipboardData.setData("text/plain", copied.textContent);
    event.preventDefault();
  });
}
