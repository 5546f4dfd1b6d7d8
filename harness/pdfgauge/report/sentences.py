"""The sentences on a ranking that Python and the report's script both write."""

from pdfgauge.compare.bootstrap import MIN_SOURCES

SENTENCES = {
    # Under a leaderboard.
    "winner": "Winner: {leader}, ahead of every other in a paired test at 95%.",
    "no_winner_circular": "No winner: {leader} leads on truths that match its own output.",
    "no_winner_few": (
        f"Too few source texts for an interval (under {MIN_SOURCES}): no winner is named."
    ),
    "no_winner_tied": "No winner: these documents cannot tell {leader} from {others}.",
    "no_winner_uneven": (
        "No winner: {leader} is ahead of the runner-up, but its lead over {others} further down "
        "varies too much from text to text to be proven."
    ),
    "unsupported": "Not ranked, since some of these documents are unsupported: {backends}.",
    "skipped": (
        "Not run on {documents} with a text layer: {backends}. By default OCR runs only on scans "
        "and unrecoverable files, though it can beat every text layer, as on Arabic. To run it on "
        "all, pass `-b usual`, or name the backends with -b."
    ),
    "add_markdown": (
        "To compare {aspect}, add backends that write Markdown; `pdfgauge backends` lists them."
    ),
    "add_backends": "`pdfgauge backends` says which take images, web pages and each language.",
    "lacking": "Not counted here: {documents} with nothing for {metric} to measure.",
    "partly_cer": "CER is over only {number} of these documents.",
    "costless": (
        "Putting whole lines and blocks in the truth's {aspect} lowers no backend's CER. "
        "Words or letters that are out of place within a line count as content."
    ),
    "plain_text": "Only plain text, so {lists}.",
    "apart_tags": "Ours, not ranked, since our own code reads the truths from tags",
    "apart_drafts": "Ours, not ranked, since it drafted truths",
    "apart_tuned": "Ours, not ranked, since it was tuned to the built-in documents",
    # Beside the advice.
    "circular": "No advice: {leader} leads on truths that match its own output.",
    "unopposed": "No advice: only ours writes {aspect} here, so it has no rival.",
    "all_plain": "No ranked backend writes {aspect}.",
    "all_apart": "Only our own backends support all of them, and they are not ranked here.",
    "none_supports": "No backend supports all of them.",
    "all_zero": "Every ranked backend scores 0.",
    "all_unreadable": "Every ranked backend gets at least half of the text wrong.",
    "alone": "It is the only candidate.",
    "clear": "Clear winner.",
    "ties": "Ties with {others}.",
    "few": f"Not proven: under {MIN_SOURCES} texts.",
    "uneven": "Ahead of the runner-up, but not proven against {others} further down.",
    "not_proven": "Not proven.",
    "clean": "Clean its output: uncleaned, its CER is {cer}.",
    "rival": "Best that is not ours: {backend}, {mean} ({facts}).",
}


def say(sentence: str, **values: str) -> str:
    return SENTENCES[sentence].format(**values)
