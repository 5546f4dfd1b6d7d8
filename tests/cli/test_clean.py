import subprocess
import sys

COMMAND = [sys.executable, "-m", "pdfgauge", "clean"]


def test_it_says_what_it_changed_and_what_it_cannot_repair(pdfgauge_command):
    backwards = "وصل القطار إلى المحطة في الصباح"[::-1]
    done = pdfgauge_command("clean", stdin=f"the ﬁrst\u200b boat\n\n{backwards}\n".encode())
    assert done.out == f"the first boat\n\n{backwards}\n"
    assert "1 invisible characters dropped, 1 presentation forms" in done.err
    assert "Cannot repair: Letters are in reverse order" in done.err
    assert pdfgauge_command("clean", stdin=b"sound\n").err == "Nothing to clean.\n"


def test_a_line_comes_out_before_the_input_ends():
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write("the ﬁrst boat.\n".encode())
        process.stdin.flush()
        assert process.stdout.readline() == b"the first boat.\n"


def test_it_does_not_append_to_its_input(tmp_path):
    (path := tmp_path / "a.txt").write_text("the ﬁrst boat\n")
    with path.open("a") as same:
        assert subprocess.run([*COMMAND, path], stdout=same).returncode == 2
    assert path.read_text() == "the ﬁrst boat\n"
