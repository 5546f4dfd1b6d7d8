// The filters and the limits: reading them from the address, and the controls that set them.

const TAG_PREFIX = "tag.";
const TAGS_IN_VIEW = 5;
// A value of a tag may be empty, so an option holds its number.
const ANY_VALUE = "-1";

function chosenFilters() {
  return [...new URLSearchParams(location.search)]
    .filter(([name]) => name.startsWith(TAG_PREFIX))
    .map(([name, value]) => [name.slice(TAG_PREFIX.length), value]);
}

function limitControls() {
  return [...document.querySelectorAll("#limits [name]")];
}

// Returns the limits of the address that their controls can show, so that none acts unseen.
function chosenLimits() {
  const limits = {};
  for (const control of limitControls()) {
    const value = pageView.get(control.name);
    const trial = Object.assign(control.cloneNode(true), { value });
    if (trial.value) limits[control.name] = trial.value;
  }
  return limits;
}

function tagControl(tag) {
  const onchange = ({ target }) => {
    const value = target.value === ANY_VALUE ? null : tag.values[target.value];
    pageView.change({ ...firstPages(), [TAG_PREFIX + tag.name]: value });
  };
  const options = tag.values.map((_, code) => new Option("", code));
  return element("select", { onchange }, new Option("All", ANY_VALUE), options);
}

// Shows the tag's chosen value, and how many documents each value has under the other filters.
function showTag(number, select, filters) {
  const [tag, codes] = [data.tags[number], columns.get(`tag ${number}`)];
  const sizes = tag.values.map(() => 0);
  for (const entry of matching(filters.filter(([name]) => name !== tag.name))) sizes[codes[entry]]++;
  tag.values.forEach((value, code) => {
    select.options[code + 1].text = `${value} (${grouped(sizes[code])})`;
    select.options[code + 1].classList.toggle("empty", !sizes[code]);
  });
  select.value = tag.values.indexOf(filters.find(([name]) => name === tag.name)?.[1]);
  select.classList.toggle("chosen", select.value !== ANY_VALUE);
  if (select.value !== ANY_VALUE) select.closest("details")?.setAttribute("open", "");
}

// Builds the controls, and returns the function that makes them show a view.
function addControls() {
  const numbers = [...data.tags.keys()].filter((number) => data.tags[number].values.length > 1);
  const selects = numbers.map((number) => tagControl(data.tags[number]));
  const fields = selects.map((select, at) => {
    select.id = `tag-${numbers[at]}`;
    const label = element("label", { for: select.id }, data.tags[numbers[at]].name);
    return element("div", { class: "field" }, label, select);
  });
  const folded = fields.splice(TAGS_IN_VIEW);
  const summary = element("summary", {}, count(folded.length, "more tag"));
  document.getElementById("tags").append(
    element("div", { class: "fields" }, fields),
    folded.length ? element("details", {}, summary, element("div", { class: "fields" }, folded)) : "",
  );
  for (const control of limitControls()) {
    control.onchange = () => pageView.change({ [control.name]: control.value || null });
  }
  const reset = document.getElementById("reset");
  reset.onclick = () => {
    const tags = chosenFilters().map(([name]) => TAG_PREFIX + name);
    const names = [...tags, ...limitControls().map((control) => control.name)];
    pageView.change({ ...firstPages(), ...Object.fromEntries(names.map((name) => [name, null])) });
  };

  return (filters, limits) => {
    selects.forEach((select, at) => showTag(numbers[at], select, filters));
    for (const control of limitControls()) {
      control.value = limits[control.name] ?? "";
      control.classList.toggle("chosen", control.name in limits);
    }
    const all = count(data.names.length, "document");
    document.getElementById("chosen").textContent = filters.length
      ? `${grouped(matching(filters).length)} of ${all}: ${filtersText(filters)}`
      : `All ${all}`;
  };
}
