// Intervals and proven gaps over source texts, as in compare/bootstrap.py and randomization.py.

const PCG64_MULTIPLIER = 0x2360ed051fc65da44385df649fccf645n;
const randomWords = [];
const output = new BigUint64Array(1);
const outputHalves = new Uint32Array(output.buffer);
let generator;

// Returns a 32-bit word of numpy's seeded PCG64, which splits each output into its two halves.
function randomWord(index) {
  generator ??= { state: BigInt(rules.generator.state), step: BigInt(rules.generator.inc) };
  while (index >= randomWords.length) {
    const state = BigInt.asUintN(128, generator.state * PCG64_MULTIPLIER + generator.step);
    generator.state = state;
    // The array keeps only the low 64 bits.
    output[0] = (state >> 64n) ^ state;
    const rotation = state >> 122n;
    output[0] = (output[0] >> rotation) | (output[0] << (64n - rotation));
    randomWords.push(outputHalves[0], outputHalves[1]);
  }
  return randomWords[index];
}

// Returns `count` texts for each draw, by Lemire's method, as numpy's `integers` does.
function drawnSources(count) {
  const drawn = new Uint16Array(rules.draws * count);
  const threshold = 2 ** 32 % count;
  for (let filled = 0, used = 0; filled < drawn.length; used++) {
    const product = randomWord(used) * count;
    if (product >>> 0 >= threshold) drawn[filled++] = product / 2 ** 32;
  }
  return drawn;
}

function sumsOfDraws(drawn, values) {
  const sums = new Float64Array(rules.draws);
  for (let draw = 0, next = 0; draw < sums.length; draw++) {
    let sum = 0;
    for (let left = values.length; left > 0; left--) sum += values[drawn[next++]];
    sums[draw] = sum;
  }
  return sums;
}

function total(values) {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index];
  return sum;
}

function percentiles(means, tail) {
  const sorted = means.slice().sort();
  return [tail, 1 - tail].map((share) => {
    const place = share * (sorted.length - 1);
    const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
    return below + (above - below) * (place % 1);
  });
}

function normalInterval(sums, sizes) {
  const [size, count] = [total(sizes), sizes.length];
  const mean = total(sums) / size;
  let [squares, least, most] = [0, Infinity, -Infinity];
  for (let source = 0; source < count; source++) {
    squares += (sums[source] - mean * sizes[source]) ** 2;
    least = Math.min(least, sums[source] / sizes[source]);
    most = Math.max(most, sums[source] / sizes[source]);
  }
  const margin = (rules.normalQuantile * Math.sqrt((squares * count) / (count - 1))) / size;
  return [Math.max(mean - margin, least), Math.min(mean + margin, most)];
}

// Returns true if the gaps, one a text, add up to more than chance would give.
function isProven(allGaps) {
  const gaps = allGaps.filter((gap) => Math.abs(gap) > rules.leastGap);
  if (gaps.length > rules.maxResampledSources) {
    return total(gaps) > rules.normalQuantile * Math.sqrt(total(gaps.map((gap) => gap * gap)));
  }
  const flipped = new Float64Array(rules.draws);
  gaps.forEach((gap, source) => {
    for (let draw = 0, bit = source * rules.draws; draw < flipped.length; draw++, bit++) {
      flipped[draw] += gap * ((randomWord(bit >> 5) >>> (bit & 31)) & 1);
    }
  });
  return flipped.filter((sum) => sum < rules.leastGap).length / flipped.length < rules.tail;
}

// Returns how many texts the documents have and, if they are enough, two functions: from a
// backend's values to its sum for each text, and from those sums to the interval of its mean.
function sourceSampling(documents) {
  const sources = columns.get("source");
  const known = [...new Set(documents.map((entry) => sources[entry]))].sort((a, b) => a - b);
  const count = known.length;
  if (count < rules.minSources) return { count };
  const placeOf = new Map(known.map((source, place) => [source, place]));
  const places = documents.map((entry) => placeOf.get(sources[entry]));
  const sumsOf = (values) => {
    const sums = new Float64Array(count);
    for (let index = 0; index < places.length; index++) sums[places[index]] += values[index];
    return sums;
  };
  const sizes = sumsOf(documents.map(() => 1));
  if (count > rules.maxResampledSources) {
    return { count, sumsOf, interval: (sums) => normalInterval(sums, sizes) };
  }
  const drawn = drawnSources(count);
  const drawnSizes = sumsOfDraws(drawn, sizes);
  const means = (sums) => sumsOfDraws(drawn, sums).map((sum, draw) => sum / drawnSizes[draw]);
  return { count, sumsOf, interval: (sums) => percentiles(means(sums), rules.tailShares[count]) };
}
