// A browser takes a focused cell to be in view even if the table's sticky first column covers it.
document.addEventListener("focusin", ({ target }) => {
  const first = target.closest("tr")?.cells[0];
  if (!first || first.contains(target) || !target.matches(":focus-visible")) return;
  if (getComputedStyle(first).position !== "sticky") return;
  target.style.scrollMarginInline = `${first.offsetWidth + 12}px 12px`;
  target.scrollIntoView({ block: "nearest", inline: "nearest" });
});
