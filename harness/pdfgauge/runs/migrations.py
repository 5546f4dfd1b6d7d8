"""The one step that brings a run stored by an earlier release up to today's form.

Baselines, corpora and extracted JSON need none: all that they have gained is optional.
"""

from typing import Any

# What 0.1.0 did not store, with the value that held for all of its runs.
_RUN = {"memory_mb": 8000, "cached": 0}
_DOCUMENT = {"file_type": "pdf"}


def upgrade_run(stored: Any) -> Any:
    """Return the content of run.json with the keys that were added since it was written."""
    try:
        backends = [_upgrade_backend(backend) for backend in stored["backends"]]
        documents = [_DOCUMENT | document for document in stored["documents"]]
    except (TypeError, KeyError):
        return stored  # Validation names what is wrong with it.
    return _RUN | stored | {"backends": backends, "documents": documents}


def _upgrade_backend(stored: dict[str, Any]) -> dict[str, Any]:
    # In 0.1.0 only one backend was ours.
    return {"usage": "", "is_ours": str(stored["spec"]).rpartition("=")[2] == "pdfgauge"} | stored
