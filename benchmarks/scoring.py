"""Our scorer beside jiwer and dinglehopper: .venv/bin/python benchmarks/scoring.py"""

import re
import textwrap
import timeit
from functools import partial
from random import Random

import jiwer
from dinglehopper import character_error_rate

import pdfgauge
from pdfgauge.corpus.documents import BUILT_IN, load_corpus

LANGUAGES = {"ar": 80, "ja": 40, "en": 80}
ERROR_RATE = 0.02


def truth_of(language, length, random):
    """Paragraphs and table rows of the corpus, drawn at random."""
    documents = load_corpus(BUILT_IN / "core").documents
    texts = {document.truth.text for document in documents if document.tags["language"] == language}
    lines = sorted(line for text in texts for line in text.splitlines())
    return "\n".join(random.choices(lines, k=length // 10))[:length]


def repetitive(random):
    """Japanese of 200,000 characters that repeats a few short phrases, in one paragraph."""
    phrases = sorted(set(re.findall(r"\w{3,14}[、。]", truth_of("ja", 20_000, random))))
    few = random.sample(phrases, random.choice([3, 10, 30, 100]))
    return "".join(random.choices(few, k=60_000))[:200_000]


def with_errors(truth, width, random):
    def damage(character):
        if random.random() >= ERROR_RATE:
            return character
        other = random.choice(truth[:2000])
        return random.choice(["", other, character + other])

    return "\n".join(wrapped("".join(map(damage, truth)), width))


def wrapped(text, width):
    return [line for paragraph in text.splitlines() for line in textwrap.wrap(paragraph, width)]


def seconds(*calls):
    """The best of several turns for each call, taken alternately."""
    timers = [timeit.Timer(call) for call in calls]
    counts = [max(int(0.05 / timer.timeit(1)), 1) for timer in timers]
    turns = [
        [timer.timeit(count) / count for timer, count in zip(timers, counts, strict=True)]
        for _ in range(5 if min(counts) > 1 else 2)
    ]
    return map(min, zip(*turns, strict=True))


def compare(job, ours, peer, language, truth, output):
    mine, theirs = seconds(partial(ours, truth, output), partial(peer, truth, output))
    figures = f"{1000 * mine:.2f} | {1000 * theirs:.2f} | {theirs / mine:.1f}x"
    print(f"| {job} | {language} | {len(truth):,} | {figures} |", flush=True)


def compare_seeds(name, make_truth):
    times = []
    for random in map(Random, range(20)):
        truth = make_truth(random)
        texts = truth, with_errors(truth, 60, random)
        times.append(tuple(seconds(partial(pdfgauge.cer, *texts), partial(jiwer.cer, *texts))))
    ours, speed_ups = [mine for mine, _ in times], [theirs / mine for mine, theirs in times]
    print(
        f"\nJapanese {name}, 20 seeds: {min(ours):.3f} to {max(ours):.3f} s, "
        f"{min(speed_ups):.0f}x to {max(speed_ups):.0f}x jiwer"
    )


def main():
    print("| Job | Language | Characters | Ours, ms | Peer, ms | Speed-up |\n" + "|---" * 6 + "|")
    for length in (2_000, 20_000, 200_000):
        for language, width in LANGUAGES.items():
            random = Random(length)
            truth = truth_of(language, length, random)
            good = with_errors(truth, width, random)
            backwards = "\n".join(line[::-1] for line in wrapped(truth, width))
            compare("cer, 2% errors", pdfgauge.cer, jiwer.cer, language, truth, good)
            compare("cer, reversed", pdfgauge.cer, jiwer.cer, language, truth, backwards)
            if length == 20_000:
                compare("score", pdfgauge.score, character_error_rate, language, truth, good)
    compare_seeds("paragraphs", lambda random: truth_of("ja", 200_000, random))
    compare_seeds("repeated phrases", repetitive)


if __name__ == "__main__":
    main()
