// The run's results, as explorer_data.py writes them. A document is its number in `data.names`,
// and a backend is an item of `data.backends`.

const columns = new Map();

async function loadColumns() {
  const text = atob(data.numbers);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  const numbers = new Float64Array(await new Response(stream).arrayBuffer());
  let start = 0;
  for (const [name, length] of Object.entries(data.lengths)) {
    columns.set(name, numbers.subarray(start, (start += length)));
  }
  data.backends.forEach((backend, number) => (backend.number = number));
}

// Returns a backend's value for each document, with NaN where it has none.
function resultsOf(name, backend) {
  const size = data.names.length;
  const own = columns.get(name)?.subarray(backend.number * size, (backend.number + 1) * size);
  return own ?? new Float64Array(size).fill(NaN);
}

function flagged(name, documents) {
  const flags = columns.get(name);
  return documents.filter((entry) => flags[entry]);
}

function having(metric, documents) {
  return flagged(`has ${metric.name}`, documents);
}

function countWithStatus(status, backend, documents) {
  const [statuses, code] = [resultsOf("status", backend), data.statuses.indexOf(status)];
  return documents.reduce((total, entry) => total + (statuses[entry] === code), 0);
}

// Returns the doubts of those documents that have one, or their drafters.
function doubtsOf(documents) {
  const codes = columns.get("doubt");
  return documents.filter((entry) => codes[entry] >= 0).map((entry) => data.doubts[codes[entry]]);
}

function draftersOf(documents) {
  const codes = columns.get("drafter");
  return documents.filter((entry) => codes[entry] >= 0).map((entry) => data.drafters[codes[entry]]);
}

// Returns the documents that have every [tag, value]. None has a tag that the run lacks.
function matching(filters) {
  let documents = data.names.map((_, entry) => entry);
  for (const [name, value] of filters) {
    const number = data.tags.findIndex((tag) => tag.name === name);
    if (number < 0) return [];
    const [codes, code] = [columns.get(`tag ${number}`), data.tags[number].values.indexOf(value)];
    documents = documents.filter((entry) => codes[entry] === code);
  }
  return documents;
}

// No figure is ever taken over two kinds of document. The kind is the first tag.
function byKind(documents) {
  const codes = columns.get("tag 0");
  return data.kinds
    .map((kind, code) => ({ kind, documents: documents.filter((entry) => codes[entry] === code) }))
    .filter((group) => group.documents.length);
}
