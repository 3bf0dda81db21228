import subprocess
import sys


def test_pip_installs_from_a_git_url(checkout, tmp_path):
    address = f"git+{checkout.as_uri()}#subdirectory=src/main/python"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", tmp_path, address], check=True
    )

    script = "import docsim; print(docsim.JAR, len(docsim.neighbors(['a ferry', 'the ferry'])))"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)

    assert printed == f"{tmp_path.resolve()}/docsim/home/docsim.jar 2\n"
