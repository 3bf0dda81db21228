"""The working directory, the heap's size, and the test run's own setting CI."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import docsim
import pandas as pd
import pytest
from docsim.ml import TermExtractor


@pytest.fixture
def working_directory(tmp_path, monkeypatch):
    """A directory that Python enters after the JVM has started. Its name would be a glob in a path."""
    docsim.session()
    directory = tmp_path / "year [2027] 100%"
    directory.mkdir()
    monkeypatch.chdir(directory)
    return directory


def test_inputs_and_outputs_follow_chdir(working_directory):
    pd.DataFrame({"id": ["a", "b"], "text": ["night ferry", "night ferry"]}).to_csv("part:1.csv", index=False)
    Path("stop.txt").write_text("night")

    assert docsim.vectors("part*.csv", terms="words", stop_words="stop.txt").term.tolist() == ["ferry", "ferry"]
    docsim.duplicates(Path("part:1.csv"), kept="../kept.csv", output="result")

    assert pd.read_csv(working_directory.parent / "kept.csv").id.tolist() == ["a"]
    assert json.loads((working_directory / "result/manifest.json").read_text())["options"]["input"] == "part:1.csv"
    with pytest.raises(ValueError, match=r"^missing\.csv: there is no such file"):
        docsim.neighbors(["ferry"], against="missing.csv")


def test_a_model_directory_follows_chdir(working_directory):
    # The name is not valid on the hub, so no download is attempted.
    (working_directory / "empty model").mkdir()
    with pytest.raises(ValueError, match=r"2027\] 100%/empty model"):
        docsim.neighbors(["a ferry", "the ferry"], model="empty model")


def test_a_deleted_working_directory_fails_only_relative_paths(working_directory):
    working_directory.rmdir()
    assert len(docsim.neighbors(["a ferry", "the ferry"], terms="words")) == 2
    with pytest.raises(ValueError, match=r"^a\.csv: there is no such file"):
        docsim.neighbors("a.csv")


def test_a_stage_is_saved_and_loaded_after_chdir(tmp_path, monkeypatch):
    extractor = TermExtractor(terms="stems")
    monkeypatch.chdir(tmp_path)

    extractor.write().overwrite().save("extractor")

    assert (tmp_path / "extractor/metadata").is_dir()
    assert TermExtractor.load("extractor").getTerms() == "stems"


def test_the_heap_is_half_of_the_memory_that_the_jvm_detects(run_python):
    # MaxRAM is the flag that the JVM sets from a container's limit.
    script = "import docsim; print(docsim.session().sparkContext.getConf().get('spark.driver.memory'))"
    done = run_python(script, JAVA_TOOL_OPTIONS="-XX:MaxRAM=1536m", DOCSIM_HEAP="")
    assert done.stdout == "768m\n", done.stderr


@pytest.mark.parametrize("heap", ["479m", "4096", "1.5g"])
def test_a_heap_that_is_too_small_or_malformed_is_refused(run_python, heap):
    last_line = run_python("import docsim; docsim.session()", DOCSIM_HEAP=heap).stderr.splitlines()[-1]
    assert last_line.startswith("ValueError: DOCSIM_HEAP must be")
    assert f"480m, not '{heap}'" in last_line


def test_the_smallest_heap_that_is_accepted_works(run_python):
    done = run_python("import docsim; print(len(docsim.neighbors(['a ferry', 'the ferry'])))", DOCSIM_HEAP="480m")
    assert done.stdout == "2\n", done.stderr


@pytest.mark.parametrize(("ci", "exit_status"), [("true", 1), ("", 0)])
def test_a_skipped_test_fails_the_run_only_in_ci(tmp_path, ci, exit_status):
    directory = tmp_path / "src/test/python"
    directory.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("conftest.py"), directory)
    (directory / "test_skip.py").write_text("import pytest\ndef test_skip(): pytest.skip()\n")
    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=directory, env=os.environ | {"CI": ci})
    assert done.returncode == exit_status
