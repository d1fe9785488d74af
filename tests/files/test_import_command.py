import json

import pytest

from tests.files.reading import SAMPLE_FILES, SAMPLES, run


@pytest.mark.parametrize("path", SAMPLE_FILES, ids=lambda path: path.name)
def test_each_sample(path):
    expected = json.loads(path.with_name(f"{path.name}.expected").read_text("utf-8"))
    read = json.loads(run("import", path, "--dry-run", "--json").stdout)
    pairs = zip(read, expected, strict=True)
    assert [{key: got.get(key) for key in wanted} for got, wanted in pairs] == expected


def test_a_dry_run_shows_what_was_read_and_skipped():
    shown = run("import", SAMPLES / "crew.csv", "--dry-run").stdout
    assert "Teo Brandt (PC, new)\n    Strength 38; Speed 41" in shown
    assert 'Skipped Column "Notes"' in shown


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Name,Speed\nTeo,fast", "Line 2 (Teo), speed"),
        (b"PK\x03\x04", "Save the sheet as CSV"),
        (b"", "It is empty"),
        (None, "can't be read"),
    ],
)
def test_bad_input_names_the_file_and_the_cause(tmp_path, content, cause):
    path = tmp_path / "crew.csv"
    if content is not None:
        path.write_bytes(content)
    result = run("import", path, "--dry-run", "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "crew.csv" in result.stderr
    assert cause in result.stderr
