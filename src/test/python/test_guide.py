import re


def test_the_guides_code_runs_and_prints_what_it_shows(checkout, run_python, tmp_path):
    guide = (checkout / "docs/guides/python.md").read_text(encoding="utf-8")
    (tmp_path / "data-sample").symlink_to(checkout / "data-sample")

    done = run_python("\n".join(re.findall(r"(?s)```python\n(.*?)```", guide)))

    assert done.returncode == 0, done.stderr
    shown = re.findall(r"(?s)```text\n(.*?)```", guide)
    assert shown
    assert all(block in done.stdout for block in shown), done.stdout
