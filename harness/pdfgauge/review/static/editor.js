// The editor's blocks on the page. A field is a block's text or a cell, and is only ever text.

import { asText, cellAt, edits, joinCell, rowCount, splitCell } from "./tables.js";

const LABELS = { paragraph: "text", "list-item": "item", "running-head": "head" };
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/gu;
// Typing with shorter pauses is undone in one step.
const PAUSE_MS = 800;

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const newBlock = (text, role = "paragraph") => ({ role, text, level: 1, cells: [] });
const textOf = (block) => (block.role === "table" ? asText(block.cells) : block.text);

function directionOf(text) {
  const count = (pattern) => text.match(pattern)?.length ?? 0;
  return 2 * count(RIGHT_TO_LEFT) > count(/\p{L}/gu) ? "rtl" : "ltr";
}

// Returns the node and the offset in it of an offset in a field's text.
function pointIn(field, offset) {
  const walker = document.createTreeWalker(field, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    if (offset <= walker.currentNode.length) return [walker.currentNode, offset];
    offset -= walker.currentNode.length;
  }
  return [field, field.childNodes.length];
}

export class Editor {
  direction = "auto";
  // Each has the `node` on the page, its `block`, and the `holder` of its text: that or a cell.
  #fields = [];
  #field;
  // The blocks that a command applies to. Shift and a click choose several.
  #chosen = [];
  #past = [];
  #future = [];
  #typedAt = -Infinity;

  constructor(root, { onChange, onFocus, cellsOf }) {
    Object.assign(this, { root, onChange, onFocus, cellsOf });
    const fieldOf = (event) => this.#fields.find(({ node }) => node.contains(event.target));
    root.addEventListener("focusin", (event) => fieldOf(event) && this.#enter(fieldOf(event)));
    root.addEventListener("mousedown", (event) => {
      const block = this.work.blocks[[...root.children].indexOf(event.target.closest(".block"))];
      if (!event.shiftKey) return this.#choose([this.#field.block]);
      if (!block || block === this.#field.block) return;
      event.preventDefault();
      const ends = [this.#field.block, block].map((end) => this.work.blocks.indexOf(end));
      this.#choose(this.work.blocks.slice(Math.min(...ends), Math.max(...ends) + 1));
    });
    root.addEventListener("input", (event) => {
      if (event.timeStamp - this.#typedAt > PAUSE_MS) this.remember();
      this.#typedAt = event.timeStamp;
      this.#field.holder.text = this.#field.node.textContent.toWellFormed();
      onChange();
    });
    root.addEventListener("paste", (event) => {
      event.preventDefault();
      this.#type(event.clipboardData.getData("text/plain").replace(/\r\n?/g, "\n"));
    });
    root.addEventListener("keydown", (event) => {
      if (!event.isComposing && this.#press(event)) event.preventDefault();
    });
  }

  load(work) {
    this.work = work;
    this.#past = [];
    this.#future = [];
    this.render();
    this.root.scrollTo(0, 0);
  }

  render(holder, offset = 0) {
    const { blocks } = this.work;
    if (!blocks.length) blocks.push(newBlock(""));
    this.#fields = [];
    this.root.classList.toggle("vertical", this.direction === "vertical");
    this.root.replaceChildren(...blocks.map((block) => this.#blockNode(block)));
    const field = this.#fields.find((own) => own.holder === holder || own.block === holder);
    this.#focus(field ?? this.#fields[0], offset);
  }

  remember() {
    this.#past.push(structuredClone(this.work));
    this.#future = [];
  }

  // A position counts through all fields, with one character between each two.
  range(start, end) {
    const range = new Range();
    const [from, to] = [start, end].map((position) => this.#locate(position));
    range.setStart(...pointIn(from.field.node, from.offset));
    range.setEnd(...pointIn(to.field.node, to.offset));
    return range;
  }

  get position() {
    const before = this.#fields.slice(0, this.#fields.indexOf(this.#field));
    return before.reduce((sum, field) => sum + field.holder.text.length + 1, this.#caret()[0]);
  }

  goTo(position) {
    const { field, offset } = this.#locate(position);
    this.#focus(field, offset);
    const [view, mark] = [this.root, this.range(position, position + 1)].map((own) =>
      own.getBoundingClientRect(),
    );
    if (!mark.height) return;
    const shift = (start, end, size) =>
      mark[start] < view[start] || mark[end] > view[end] ? mark[start] - view[start] - view[size] / 3 : 0;
    this.root.scrollBy(shift("left", "right", "width"), shift("top", "bottom", "height"));
  }

  // Replaces only what differs, so that the words round it stay in their lines and cells.
  reword(start, end, text) {
    const old = this.#fields.map(({ holder }) => holder.text).join("\n").slice(start, end);
    const [before, after] = [old, text].map((own) => [...own.replace(/(?<!-)\s/g, " ")]);
    let [head, tail] = [0, 0];
    for (; before.length && before[0] === after[0]; after.shift()) head += before.shift().length;
    for (; before.length && before.at(-1) === after.at(-1); after.pop()) tail += before.pop().length;
    this.#replace(start + head, end - tail, after.join(""));
    this.goTo(start + text.length);
  }

  #replace(start, end, text) {
    const [from, to] = [start, end].map((position) => this.#locate(position));
    this.#change(() => {
      const [first, last] = [from, to].map(({ field }) => this.#fields.indexOf(field));
      const head = from.field.holder.text.slice(0, from.offset) + text;
      const tail = to.field.holder.text.slice(to.offset);
      for (const { holder } of this.#fields.slice(first, last + 1)) holder.text = "";
      from.field.holder.text = head;
      to.field.holder.text += tail;
      return [from.field.holder, head.length];
    });
  }

  add(text = "") {
    this.#change(() => {
      const block = newBlock(text);
      this.work.blocks.splice(this.work.blocks.indexOf(this.#chosen.at(-1)) + 1, 0, block);
      return [block];
    });
  }

  redraft(draftedBy, blocks) {
    this.#change(() => {
      Object.assign(this.work, { drafted_by: draftedBy, blocks: structuredClone(blocks) });
      return [];
    });
  }

  commands = {
    paragraph: () => this.#setRole("paragraph"),
    heading: () => this.#setRole("heading"),
    listItem: () => this.#setRole("list-item"),
    aside: () => this.#setRole("aside"),
    runningHead: () => this.#setRole("running-head"),
    table: () => {
      const isTable = this.#field.block.role === "table" && !this.#chosen[1];
      return isTable ? undefined : this.#setRole("table");
    },
    undo: () => this.#restore(this.#past, this.#future),
    redo: () => this.#restore(this.#future, this.#past),
    moveUp: () => this.#move(-1),
    moveDown: () => this.#move(1),
    add: () => this.add(),
    split: () => {
      const [{ block }, [offset]] = [this.#field, this.#caret()];
      if (block.role === "table") return this.#editTable((...own) => splitCell(...own, offset));
      const rest = newBlock(block.text.slice(offset).replace(/^ ?\n?/, ""), block.role);
      if (block.role === "heading") rest.role = "paragraph";
      this.#put([block], [{ ...block, text: block.text.slice(0, offset).trimEnd() }, rest], rest);
    },
    join: () => {
      const { blocks } = this.work;
      if (this.#chosen[1]) return this.#join(this.#chosen);
      if (this.#field.block.role === "table") return this.#editTable(joinCell);
      const index = blocks.indexOf(this.#field.block);
      this.#join(blocks.slice(index, index + 2));
    },
    remove: () => this.#put(this.#chosen, []),
    ...Object.fromEntries(
      Object.entries(edits).map(([name, edit]) => [name, () => this.#editTable(edit)]),
    ),
  };

  #blockNode(block) {
    const field = (tag, holder, properties) => {
      // In Markdown these have one line.
      if (block.role === "heading" || holder !== block) holder.text = holder.text.replaceAll("\n", " ");
      const editable = { className: "field", contentEditable: "plaintext-only", spellcheck: false };
      const node = element(tag, { ...editable, ...properties }, holder.text);
      this.#fields.push({ node, holder, block });
      return node;
    };
    const isForced = this.direction === "ltr" || this.direction === "rtl";
    const dir = isForced ? this.direction : directionOf(textOf(block));
    let content;
    if (block.role === "table") {
      const rows = Array.from({ length: rowCount(block.cells) }, () => element("tr"));
      for (const cell of block.cells) {
        const spans = { rowSpan: cell.row_span, colSpan: cell.column_span };
        rows[cell.row].append(field("td", cell, { ...spans, dir: directionOf(cell.text) }));
      }
      content = element("table", { dir }, ...rows);
    } else {
      content = field("div", block, { dir });
    }
    const node = element("div", { className: `block ${block.role}` }, content);
    const label = LABELS[block.role] ?? block.role;
    node.dataset.label = block.role === "heading" ? `H${block.level}` : label;
    return node;
  }

  #enter(field) {
    this.#field = field;
    this.#typedAt = -Infinity;
    this.#choose([field.block]);
    this.onFocus(field.block);
  }

  #focus(field, offset) {
    field.node.focus({ preventScroll: true });
    getSelection().collapse(...pointIn(field.node, offset));
    this.#enter(field);
    const { top, bottom } = field.node.getBoundingClientRect();
    const view = this.root.getBoundingClientRect();
    if (bottom < view.top || top > view.bottom) field.node.scrollIntoView({ block: "nearest" });
  }

  #choose(blocks) {
    this.#chosen = blocks;
    this.work.blocks.forEach((block, index) =>
      this.root.children[index].classList.toggle("chosen", blocks.includes(block)),
    );
  }

  // Returns where the selection starts and ends in the current field.
  #caret() {
    const { node } = this.#field;
    const selection = getSelection();
    if (!node.contains(selection.anchorNode) || !node.contains(selection.focusNode)) return [0, 0];
    const selected = selection.getRangeAt(0);
    const before = new Range();
    before.setStart(node, 0);
    before.setEnd(selected.startContainer, selected.startOffset);
    const start = before.toString().length;
    return [start, start + selected.toString().length];
  }

  #locate(position) {
    for (const field of this.#fields) {
      if (position <= field.holder.text.length) return { field, offset: position };
      position -= field.holder.text.length + 1;
    }
    return { field: this.#fields.at(-1), offset: this.#fields.at(-1).holder.text.length };
  }

  // Returns true if the key is dealt with here, and not by the browser.
  #press({ key, shiftKey, altKey, ctrlKey, metaKey }) {
    if (altKey || ctrlKey || metaKey) return false;
    const { block, holder } = this.#field;
    const [start, end] = this.#caret();
    const index = this.work.blocks.indexOf(block);
    const step = { ArrowUp: -1, ArrowDown: 1 }[key];
    if (key === "Enter" && shiftKey) {
      if (block.role !== "table") this.#type("\n");
    } else if (key === "Backspace" && !end && index && block.role !== "table") {
      this.#join(this.work.blocks.slice(index - 1, index + 1));
    } else if (step && !shiftKey && this.direction !== "vertical") {
      if (block.role !== "table" && (step < 0 ? start : end < holder.text.length)) return false;
      const row = holder.row + (step < 0 ? -1 : holder.row_span);
      const next = cellAt(block.cells, row, holder.column) ?? this.work.blocks[index + step];
      const field = this.#fields.find((own) => own.holder === next || own.block === next);
      if (field) this.#focus(field, step < 0 ? field.holder.text.length : 0);
    } else {
      return false;
    }
    return true;
  }

  #type(text) {
    const [start, end] = this.#caret();
    this.#replace(this.position, this.position + end - start, text.toWellFormed());
  }

  // `edit` changes the work, and returns where the caret goes.
  #change(edit) {
    this.remember();
    this.render(...edit());
    this.onChange();
  }

  #restore(from, to) {
    if (!from.length) return;
    const position = this.position;
    to.push(structuredClone(this.work));
    // The file's version is not undone, or the next save would be refused.
    Object.assign(this.work, from.pop(), { version: this.work.version });
    this.render();
    this.goTo(position);
    this.onChange();
  }

  #put(old, blocks, focused = blocks[0], offset = 0) {
    this.#change(() => {
      const index = this.work.blocks.indexOf(old[0]);
      this.work.blocks.splice(index, old.length, ...blocks);
      return [focused ?? this.work.blocks[index] ?? this.work.blocks.at(-1), offset];
    });
  }

  #join(blocks) {
    if (blocks.length < 2 || blocks.some((block) => block.role === "table")) return;
    const block = { ...blocks[0], text: blocks.map(textOf).filter(Boolean).join("\n") };
    this.#put(blocks, [block], block, blocks[0].text.length);
  }

  #move(step) {
    const [{ blocks }, chosen] = [this.work, this.#chosen];
    const index = blocks.indexOf(chosen[0]);
    if (index + step < 0 || index + step + chosen.length > blocks.length) return;
    this.#change(() => {
      blocks.splice(index, chosen.length);
      blocks.splice(index + step, 0, ...chosen);
      return [chosen[0]];
    });
    this.#choose(chosen);
  }

  // Selected text becomes a block of its own. Several chosen blocks become one.
  async #setRole(role) {
    const [chosen, { block }] = [this.#chosen, this.#field];
    const text = chosen.map(textOf).join("\n");
    let [start, end] = this.#caret();
    if (start === end || chosen[1] || block.role === "table") [start, end] = [0, text.length];
    // The indent of a table's first row tells its columns.
    start -= text.slice(0, start).match(/(?<=^|\n) *$/)?.[0].length ?? 0;
    const made = newBlock(text.slice(start, end).trimEnd(), role);
    if (role === "heading" && block.role === role) made.level = (block.level % 6) + 1;
    if (role === "table") Object.assign(made, { text: "", cells: await this.cellsOf(made.text) });
    else made.text = made.text.trim();
    if (!this.work.blocks.includes(block)) return;
    const rest = (part) => (part.trim() ? [{ ...block, text: part.replace(/^ *\n/, "").trimEnd() }] : []);
    // An output may give a head and a page number apart, so each line is optional by itself.
    const own = role === "running-head" ? made.text.split("\n").map((line) => newBlock(line.trim(), role)) : [made];
    const [before, after] = [text.slice(0, start), text.slice(end)];
    // The text round a margin's note or a running head runs on.
    const interrupts = (role === "aside" || role === "running-head") && before.trim();
    const blocks = interrupts
      ? [...rest(`${before.trimEnd()}\n${after.trimStart()}`), ...own]
      : [...rest(before), ...own, ...rest(after)];
    this.#put(chosen, blocks, own[0]);
    if (role === "table") this.#field.node.closest("table").scrollIntoView({ block: "nearest" });
  }

  #editTable(edit) {
    const { block, holder } = this.#field;
    if (block.role !== "table") return;
    const { row, column } = holder;
    this.#change(() => {
      block.cells = edit(block.cells, holder);
      if (!block.cells.length) block.role = "paragraph";
      const near = [[row, column], [row - 1, column], [row, column - 1]];
      return [near.map((place) => cellAt(block.cells, ...place)).find(Boolean) ?? block];
    });
  }
}
