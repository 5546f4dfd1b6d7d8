// The review's page: the list of pages, the image, the disputes, and the calls to the server.

import { Editor, element } from "./editor.js";

const $ = (selector) => document.querySelector(selector);
const MAX_OPTIONS = 9;

// What the server said of the open page, and the disputed places of the text as it is now.
let opened;
let places = [];
let current = -1;
// Calls that change files go one at a time, in their order.
let queue = Promise.resolve();
let isSyncWaiting = false;
let zoom = 1;

const editor = new Editor($("#editor"), {
  onChange,
  onFocus: (block) => ($("#table-tools").hidden = block.role !== "table"),
  cellsOf: (text) => call("table", text),
});

async function call(name, body = null) {
  const response = await fetch(name, { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error("The server does not answer, so new changes are not kept. Is `pdfgauge review` running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function say(message, isError = false) {
  $("#status").textContent = message;
  $("#status").className = isError ? "error" : "";
}

function sayState() {
  const changes = opened.has_changes ? ", with unsaved changes" : "";
  say(`Drafted by ${editor.work.drafted_by}${changes}. ${opened.notice}`);
}

const complain = (error) => say(error.message, true);
const inTurn = (job) => (queue = queue.then(job).catch(complain));
const isOpen = (page) => String(page) === String(editor.work?.page);

function confirmed(question, answer) {
  const dialog = $("dialog");
  $("dialog p").textContent = question;
  $("dialog [value=yes]").textContent = answer;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

async function showPages() {
  const { pages, pdfs } = await call("overview");
  const buttons = pages.map(({ page, state }) => {
    const button = element("button", { onclick: () => inTurn(() => open(page)) });
    button.append(element("bdi", {}, page[0]), ` p. ${page[1]}`, state && ` · ${state}`);
    button.ariaCurrent = isOpen(page);
    return button;
  });
  $("#pages").replaceChildren(...buttons);
  if (!$("#any").pdf.length) $("#any").pdf.append(...pdfs.map((name) => new Option(name, name)));
  return pages;
}

// Until the server has the latest change, the tab holds it, so that not even a quick reload loses it.
async function sendUnsent() {
  const unsent = sessionStorage.getItem(location.pathname);
  if (!unsent) return;
  await call("keep", JSON.parse(unsent));
  if (sessionStorage.getItem(location.pathname) === unsent) sessionStorage.removeItem(location.pathname);
}

async function open(page) {
  say(`Reading page ${page[1]} of ${page[0]}…`);
  $("main").inert = true;
  try {
    await sendUnsent();
    opened = await call("open", page);
  } finally {
    $("main").inert = false;
  }
  const query = new URLSearchParams({ pdf: page[0], number: page[1] });
  history.replaceState(null, "", `#${query}`);
  $("#sheet img").src = `image?${query}`;
  $("#viewer").scrollTo(0, 0);
  $("#reading select").replaceChildren(...opened.readings.map(({ title }) => new Option(title)));
  $("main").hidden = false;
  $("#reading").hidden = true;
  [$("#any").pdf.value, $("#any").number.value] = page;
  editor.direction = $("#direction").value = opened.is_vertical ? "vertical" : "auto";
  editor.load(opened.work);
  await findDisputes();
  const pages = await showPages();
  sayState();
  // The server then has the next page ready when it is asked for.
  const next = pages.find((entry) => !entry.state && !isOpen(entry.page));
  if (next) call("open", next.page).catch(() => {});
}

function onChange() {
  sessionStorage.setItem(location.pathname, JSON.stringify(editor.work));
  // Their offsets are those of the text before the change.
  [places, current] = [[], -1];
  if (isSyncWaiting) return;
  isSyncWaiting = true;
  inTurn(async () => {
    isSyncWaiting = false;
    await sendUnsent();
    await findDisputes();
    if (!opened.has_changes) await showPages();
    opened.has_changes = true;
    sayState();
  });
}

async function findDisputes() {
  const found = await call("disputes", editor.work);
  if (isSyncWaiting) return;
  [places, current] = [found, -1];
  showDisputes();
}

function showDisputes() {
  const ranges = places.map(({ start, end }) => editor.range(start, end));
  CSS.highlights.set("disputed", new Highlight(...ranges.filter((_, index) => !places[index].note)));
  CSS.highlights.set("moved", new Highlight(...ranges.filter((_, index) => places[index].note)));
  CSS.highlights.set("current", new Highlight(...(current < 0 ? [] : [ranges[current]])));
  const boxes = places.flatMap((place, index) =>
    place.boxes.map(([left, top, right, bottom]) => {
      const box = element("div", { className: index === current ? "current" : place.note && "moved" });
      box.onclick = () => goToDispute(index);
      box.style.inset = [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`).join(" ");
      return box;
    }),
  );
  $("#boxes").replaceChildren(...boxes);
  const total = `${places.length} disputed ${places.length === 1 ? "place" : "places"}`;
  $("#count").textContent = current < 0 ? total : `${current + 1} of ${total}. ${places[current].note}`;
  const options = (places[current]?.options ?? []).slice(0, MAX_OPTIONS);
  $("#options").replaceChildren(...options.map(optionButton));
}

function optionButton({ text, backends, may_draft }, index) {
  const { start, end } = places[current];
  const key = may_draft ? `Alt+${index + 1}` : "type it";
  const button = element("button", { disabled: !may_draft }, element("kbd", {}, key));
  button.append(element("bdi", {}, text), element("small", {}, backends.join(", ")));
  button.dataset.key = key;
  button.onclick = () => current < 0 || editor.reword(start, end, text);
  return button;
}

function goToDispute(index) {
  if (!places.length) return;
  current = (index + places.length) % places.length;
  showDisputes();
  editor.goTo(places[current].start);
  $("#boxes .current")?.scrollIntoView({ block: "center", inline: "center" });
}

function showReading(index) {
  const reading = opened.readings[index];
  if (!reading) return;
  $("#reading select").selectedIndex = index;
  $("#reading pre").textContent = reading.text;
  for (const name of ["insertSelection", "redraft"]) $(`[data-do=${name}]`).disabled = !reading.draft;
  $("#reading").hidden = false;
}

async function save() {
  let saved = await call("save", [editor.work, false]);
  if (!saved) {
    const question =
      "This is still the draft, with no correction. As a truth it would favour the backend that " +
      "wrote it. Have you compared all of it with the page?";
    if (!(await confirmed(question, "Yes, it is right"))) return;
    saved = await call("save", [editor.work, true]);
  }
  editor.work.version = saved.version;
  opened.has_changes = false;
  // What was typed during the call stays unsaved work, on top of the new file.
  if (sessionStorage.getItem(location.pathname)) onChange();
  await showPages();
  say(saved.notice);
}

function zoomBy(factor) {
  zoom = Math.min(Math.max(zoom * factor, 0.4), 6);
  $("#sheet").style.setProperty("--zoom", zoom);
  $("#boxes .current")?.scrollIntoView({ block: "center", inline: "center" });
}

const commands = {
  ...editor.commands,
  zoomIn: () => zoomBy(1.4),
  zoomOut: () => zoomBy(1 / 1.4),
  // These wait for the places of the latest text.
  nextDispute: () =>
    inTurn(() => {
      const after = places.findIndex(({ start }) => start >= editor.position);
      goToDispute(current < 0 ? Math.max(after, 0) : current + 1);
    }),
  previousDispute: () =>
    inTurn(() => {
      const before = places.findLastIndex(({ start }) => start < editor.position);
      goToDispute(current < 0 ? before : current - 1);
    }),
  nextReading() {
    const step = $("#reading").hidden ? 0 : 1;
    showReading(($("#reading select").selectedIndex + step) % opened.readings.length);
  },
  closeReading: () => ($("#reading").hidden = true),
  insertSelection() {
    const selection = getSelection();
    if (selection.isCollapsed || !$("#reading pre").contains(selection.anchorNode)) {
      return say("Select some text of the reading first.", true);
    }
    const range = selection.getRangeAt(0);
    const indent = $("#reading pre").textContent.slice(0, range.startOffset).match(/(?<=^|\n) *$/);
    editor.add((indent ?? "") + range.toString().trimEnd());
  },
  redraft() {
    const { label, draft } = opened.readings[$("#reading select").selectedIndex];
    editor.redraft(label, draft);
  },
  save: () => inTurn(save),
  async discard() {
    if (!(await confirmed("Discard your unsaved changes to this page?", "Discard"))) return;
    inTurn(async () => {
      sessionStorage.removeItem(location.pathname);
      await call("discard", editor.work.page);
      await open(editor.work.page);
    });
  },
};

for (const button of document.querySelectorAll("[data-do]")) {
  const key = button.dataset.key?.replace("ArrowUp", "↑").replace("ArrowDown", "↓");
  if (key) button.append(element("kbd", {}, key));
  button.onclick = () => opened && Promise.resolve(commands[button.dataset.do]()).catch(complain);
}

// A click on a button must leave the caret and the selection where they are.
$("main").addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());

$("#editor").addEventListener("click", () => {
  if (!places.length) return;
  current = places.findIndex(({ start, end }) => start <= editor.position && editor.position <= end);
  showDisputes();
  $("#boxes .current")?.scrollIntoView({ block: "nearest", inline: "nearest" });
});

document.addEventListener("keydown", (event) => {
  if (event.isComposing || $("dialog").open) return;
  if (event.key === "Enter" && !event.target.closest(".field")) return;
  // The key's place names it where the keyboard types other letters, as an Arabic one does.
  const isLatin = /^[a-z]$/i.test(event.key);
  const name = isLatin ? event.key.toUpperCase() : event.code.replace(/^(Key|Digit|Numpad)/, "");
  const held = [(event.ctrlKey || event.metaKey) && "Ctrl", event.altKey && "Alt", event.shiftKey && "Shift"];
  const key = [...held.filter(Boolean), name].join("+").replace("Ctrl+Shift+Z", "Ctrl+Y");
  const button = $(`[data-key="${CSS.escape(key)}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
});

$("#reading select").onchange = (event) => showReading(event.target.selectedIndex);
$("#direction").onchange = (event) => {
  editor.direction = event.target.value;
  editor.render();
  showDisputes();
};
$("#any").onsubmit = (event) => {
  event.preventDefault();
  const page = [event.target.pdf.value, event.target.number.valueAsNumber];
  inTurn(() => open(page));
};

inTurn(async () => {
  const pages = await showPages();
  const asked = new URLSearchParams(location.hash.slice(1));
  const first = pages.find(({ state }) => state !== "saved") ?? pages[0];
  if (asked.has("pdf")) await open([asked.get("pdf"), Number(asked.get("number"))]);
  else if (first) await open(first.page);
  else say("No page was picked. You can open any page above.");
});
