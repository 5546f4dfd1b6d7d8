import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import pytest

ROOT = Path(__file__).parents[2]
UV = (sys.executable, "-m", "uv")


def call(folder, *command, check=True, **options):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)
    assert not (check and done.returncode), done.stderr
    return done


def files_of(site_packages):
    paths = (path for path in site_packages.glob("pdfgauge*/**/*") if path.is_file())
    names = (path.relative_to(site_packages) for path in paths)
    return {name for name in names if not re.search("__pycache__|dist-info", str(name))}


@pytest.mark.usefixtures("own_pins")
def test_it_works_outside_the_checkout_with_no_extras_and_no_programs(tmp_path, own_corpus):
    leave_out = ".*", "*.egg-info", "build", "results", "pdfgauge-runs", "__pycache__"
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(*leave_out))
    shutil.copy(ROOT / ".gitignore", source)
    author = "-c", "user.name=test", "-c", "user.email=test@example.com"
    for step in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
        call(source, "git", *step)
    call(tmp_path, *UV, "build", "source", "--out-dir", "dist")
    call(tmp_path, *UV, "venv", "--python", sys.executable, "env")
    install = *UV, "pip", "install", "--python", "env"
    wheel, pins = next((tmp_path / "dist").glob("*.whl")), ROOT / "requirements-dev.txt"
    call(tmp_path, *install, "--no-build", "-c", pins, wheel)
    call(tmp_path, *install, "--no-deps", "--target", "from-git", f"git+{source.as_uri()}")
    installed = files_of(next(tmp_path.glob("env/lib/*/site-packages")))
    assert files_of(tmp_path / "from-git") == installed > set()
    shutil.rmtree(source)

    command, bare = tmp_path / "env/bin/pdfgauge", {"PATH": "", "HOME": str(tmp_path)}

    def pdfgauge(*arguments, **options):
        return call(tmp_path, command, *arguments, env=bare, **options)

    done = pdfgauge("run", "--only", "script=thai", "-o", "run")
    assert "pypdfium2" in done.stdout
    assert "pip install pymupdf" in done.stderr
    pdfgauge("report", "run", "-o", "site")
    assert "pypdfium2" in (tmp_path / "site/index.html").read_text()
    refused = pdfgauge("generate", "core", "-o", "out", check=False)
    assert refused.returncode == 2
    assert "`generators` extra" in refused.stderr

    truth = own_corpus("a") / "a.txt"
    assert truth.read_text().split()[-1] in pdfgauge("extract", "mine/a.pdf").stdout
    truth.unlink()
    assert "pypdfium2" in pdfgauge("check", "mine", "-b", "pypdfium2").stdout
    review = [command, "review", "mine", "--picks", "0"]
    with subprocess.Popen(
        review, cwd=tmp_path, env=bare, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = next(line.split()[1] for line in server.stdout if line.startswith("Open "))
            fetch = build_opener(ProxyHandler({})).open
            script = re.search(r'src="([^"]+\.js)"', fetch(address).read().decode())[1]
            assert fetch(urljoin(address, script)).read()
        finally:
            server.send_signal(signal.SIGINT)
