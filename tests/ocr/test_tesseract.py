import os

import pytest
from scans import printed, saved

from pdfgauge.external import tesseract


@pytest.mark.parametrize(
    ("tags", "model"),
    [
        ("zh-Hant zh-Hant-TW zh-Hant-HK zh-Hant-CN zh-MO zh-TW zh_HK chi_tra", "chi_tra"),
        ("zh zh-CN zh-SG zh-Hans zh-Hans-HK", "chi_sim"),
        ("en-GB en_US EN eng", "eng"),
    ],
)
def test_a_language_tag_gets_its_model(tags, model):
    assert {tesseract.models_for(tag)[0] for tag in tags.split()} == {model}


def test_a_folder_with_nothing_but_models_is_enough(tmp_path, pdfgauge_command):
    (tmp_path / "eng.traineddata").symlink_to(tesseract.data_files()[0] / "eng.traineddata")
    (tmp_path / "a.png").write_bytes(saved(printed(["The reading room closes at six"])))
    variables = os.environ | {"TESSDATA_PREFIX": str(tmp_path)}
    done = pdfgauge_command("extract", "a.png", "--engine", "tesseract", env=variables)
    assert (done.returncode, done.out) == (0, "The reading room closes at six\n")
