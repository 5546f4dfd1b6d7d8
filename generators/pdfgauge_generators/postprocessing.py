"""Steps that apply to any producer's PDF: rotation, encryption and reproducible bytes."""

import tempfile
from io import BytesIO
from pathlib import Path

from pikepdf import Job, ObjectStreamMode, Pdf

# qpdf's options for a file that opens with no password but forbids copying.
LOCKS = {"no-copy-rc4": "--use-aes=n", "no-copy-aes": "--use-aes=y"}


def turned(original: bytes, *, upright_on_screen: bool) -> bytes:
    """Draw each page a quarter turn to the left. With `upright_on_screen`, /Rotate undoes that."""
    with Pdf.open(BytesIO(original)) as pdf:
        for page in pdf.pages:
            _, _, width, height = page.mediabox.as_list()
            page.contents_add(f"q 0 1 -1 0 {height} 0 cm\n".encode(), prepend=True)
            page.contents_add(b"\nQ")
            page.contents_coalesce()
            page.obj.MediaBox = [0, 0, height, width]
            if upright_on_screen:
                page.obj.Rotate = 90
        pdf.save(file := BytesIO())
    return file.getvalue()


def reproducible(original: bytes, *, is_packed: bool) -> bytes:
    """Remove the dates, checksums and identifiers that differ from one rendering to the next.

    If `is_packed`, objects go into object streams, without which tags triple a file's size.
    """
    with Pdf.open(BytesIO(original)) as pdf:
        for holder, keys in (
            (pdf.docinfo, ["/CreationDate", "/ModDate"]),
            (pdf.trailer, ["/ID", "/DocChecksum"]),
            (pdf.Root, ["/Metadata"]),
        ):
            for key in keys:
                if key in holder:
                    del holder[key]
        mode = ObjectStreamMode.disable if is_packed else ObjectStreamMode.preserve
        pdf.save(file := BytesIO(), deterministic_id=True, object_stream_mode=mode)
    return _packed(file.getvalue()) if is_packed else file.getvalue()


def _packed(saved: bytes) -> bytes:
    """Pack a file that qpdf has renumbered, since LibreOffice numbers its fonts by chance."""
    with Pdf.open(BytesIO(saved)) as pdf:
        mode = ObjectStreamMode.generate
        pdf.save(file := BytesIO(), deterministic_id=True, object_stream_mode=mode)
    return file.getvalue()


def locked(original: bytes, lock: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        plain, result = Path(folder, "plain.pdf"), Path(folder, "locked.pdf")
        plain.write_bytes(original)
        encryption = ["--encrypt", "", "owner", "128", LOCKS[lock], "--extract=n", "--"]
        repeatable = ["--static-id", "--static-aes-iv", "--allow-weak-crypto"]
        Job(["qpdf", *repeatable, *encryption, str(plain), str(result)]).run()
        return result.read_bytes()
