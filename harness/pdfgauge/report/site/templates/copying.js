// A button with data-copy copies the element before it.
document.addEventListener("click", async ({ target }) => {
  if (!target.matches("button[data-copy]")) return;
  const source = target.previousElementSibling;
  getSelection().selectAllChildren(source);
  target.setAttribute("aria-live", "polite");
  try {
    await navigator.clipboard.writeText(source.textContent);
    target.textContent = "Copied";
  } catch {
    // A site served over plain HTTP has no clipboard, so the reader copies the selection.
    target.textContent = "Press Ctrl+C";
  }
  target.addEventListener("blur", () => (target.textContent = "Copy"), { once: true });
});
