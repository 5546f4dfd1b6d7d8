// Getting about in a document's page. The block keeps these names private.
{
  const unfoldChosen = () => {
    const chosen = document.querySelector(".result:target");
    const fold = chosen?.querySelector(".fold:not([open])");
    if (!fold) return;
    fold.open = true;
    chosen.scrollIntoView();
  };
  // While the page loads, :target may not be set yet.
  const first = document.getElementById(location.hash.slice(1))?.closest(".result") ?? document;
  first.querySelector(".fold")?.setAttribute("open", "");
  addEventListener("hashchange", unfoldChosen);

  document.querySelector(".page-switch")?.addEventListener("click", ({ target }) => {
    const isShut = target.parentElement.classList.toggle("is-shut");
    target.textContent = isShut ? "Show the page" : "Hide the page";
  });
}
