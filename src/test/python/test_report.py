"""Each command's page against its table, in Chromium, on inputs of several partitions."""

import random
import shutil
import subprocess

import docsim
import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

MARKUP = "</script><img src=x onerror=\"document.title='ran'\"><!--"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)


@pytest.fixture
def show(browser):
    """Opens a result's page, and fails if that page has an error, an image, or does not fit."""
    pages, errors = [], []

    def open_page(folder, **device):
        page = browser.new_page(**device)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((folder / "report.html").as_uri())
        page.wait_for_selector("body[data-ready]")
        pages.append(page)
        return page

    yield open_page
    assert errors == []
    for page in pages:
        assert (page.title(), page.locator("img, [role=alert]").count()) == ("docsim report", 0)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.close()


@pytest.fixture(scope="module")
def corpus():
    """About a megabyte on three topics. The last 30 texts are near-copies of the first 30."""
    draw = random.Random(1)
    labels = [("fox", "hen", "owl")[i % 3] for i in range(2500)]
    texts = [" ".join(f"{label}{draw.randrange(300)}" for _ in range(60)) for label in labels]
    texts[-30:] = [f"{text} zebra" for text in texts[:30]]
    labels[-30:] = labels[:30]
    titles = [f"Story {i}" for i in range(2500)]
    titles[7] = MARKUP
    return pd.DataFrame({"id": [f"d{i:04}" for i in range(2500)], "title": titles, "label": labels, "text": texts})


def ids(page, selector):
    return page.locator(f"{selector} > li").evaluate_all("items => items.map(item => item.dataset.id)")


def find(page, query, expected):
    page.fill("#search", query)
    expect(page.locator("#list > li").first).to_have_attribute("data-id", expected)


def reaching(page, threshold):
    page.fill("#threshold", str(round(100 * threshold)))
    return int(page.inner_text("#reach .number").replace(",", ""))


def test_neighbors_by_keyboard_with_back_and_reload(show, corpus, tmp_path):
    table = docsim.neighbors(corpus, terms="words", output=tmp_path)
    assert len(list(tmp_path.glob("report/*.index.js"))) > 1
    page = show(tmp_path)

    assert reaching(page, 0.3) == (table.groupby("id").cosine.max() >= 0.3).sum()
    assert page.locator("#list a[tabindex='0']").count() == 1
    find(page, "story 123", "d0123")
    page.locator("#list a").first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#detail")).to_be_focused()
    neighbors = table[table.id == "d1230"].neighbor.tolist()
    assert ids(page, "#partners") == neighbors
    parts = docsim.explain(corpus, "d1230", neighbors[0], terms="words")
    assert page.locator("#partners .term").first.inner_text() in parts.term[:2].tolist()

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#detail .quiet").first).to_contain_text(neighbors[0])
    page.go_back()
    page.reload()
    expect(page.locator("#detail h3")).to_have_text("Story 1230")
    expect(page.locator("#search")).to_have_value("story 123")
    find(page, "<img", "d0007")
    expect(page.locator("#detail h3")).to_have_text(MARKUP)


def test_matrix_by_touch_in_the_dark_claims_nothing_below_its_threshold(show, corpus, tmp_path):
    table = docsim.matrix(corpus, terms="chars", min_score=0.9, output=tmp_path)
    page = show(tmp_path, viewport={"width": 390, "height": 800}, has_touch=True, color_scheme="dark")

    assert page.get_attribute("#threshold", "min") == "90"
    assert reaching(page, 0.9) == len({*table.id_a, *table.id_b})
    find(page, "d2499", "d2499")
    page.tap("#list a")
    expect(page.locator("#detail h3")).to_be_in_viewport()
    assert ids(page, "#partners") == table[table.id_b == "d2499"].id_a.tolist()
    assert set(page.locator("#partners .term").all_inner_texts()) <= set(corpus.text[2499].split())


def test_a_sample_says_so_and_its_counts_are_of_the_whole(show, corpus, tmp_path):
    table = docsim.neighbors(corpus, terms="words", top_k=1, report="sample", output=tmp_path)
    page = show(tmp_path)

    expect(page.locator("#sample")).to_contain_text("docsim show")
    expect(page.locator("#status")).to_have_text("1 to 12 of 2,000 in the sample")
    assert reaching(page, 0.01) == len(table) == 2500


def test_duplicates(show, corpus, tmp_path):
    table = docsim.duplicates(corpus, output=tmp_path)
    page = show(tmp_path)

    expect(page.locator("#status")).to_contain_text(f"of {table.representative.nunique()}")
    assert reaching(page, 0.9) == ((table.id != table.representative) & (table.score >= 0.9)).sum() == 30
    find(page, "d2499", "d2499")
    expect(page.locator("#detail h3")).to_have_text("Story 29")
    assert page.locator("#partners ins, #partners del").all_inner_texts() == ["zebra"]


def test_match(show, corpus, tmp_path):
    table = docsim.match(corpus[1200:], against=corpus[:1200], terms="words", output=tmp_path)
    page = show(tmp_path)

    matched = table.dropna(subset="match").assign(lead=lambda rows: (rows.score - rows.runner_up).round(6))
    doubtful = matched.sort_values("lead", kind="stable")[:12]
    assert ids(page, "#list") == doubtful.id.tolist()
    assert page.get_attribute("#list .pair", "data-match") == doubtful.match.iloc[0]
    assert reaching(page, 0.25) == (table.score >= 0.25).sum()
    page.select_option("#only", index=1)
    expect(page.locator("#list > li").first).to_have_attribute("data-id", table[table.match.isna()].id.iloc[0])


def test_cluster(show, corpus, tmp_path):
    table = docsim.cluster(corpus, clusters=3, terms="words", output=tmp_path)
    page = show(tmp_path)

    assert page.locator("#clusters .number").all_inner_texts() == [
        str(size) for size in table.groupby("cluster").size()
    ]
    assert page.locator("#map circle").count() == 2500
    page.click("#clusters li:nth-child(2) a")
    expect(page.locator("#only")).to_have_value(f"2. {table[table.cluster == 2].terms.iloc[0]}")
    assert set(ids(page, "#list")) <= set(table[table.cluster == 2].id)


def test_classify(show, corpus, tmp_path):
    table = docsim.classify(corpus[:1000], against=corpus[1000:], terms="words", output=tmp_path)
    page = show(tmp_path)

    assert page.locator("#labels .number").all_inner_texts() == [str(size) for size in table.label.value_counts()]
    find(page, "d0998", "d0998")
    expect(page.locator("#verdict")).to_have_text("owl, with a confidence of 1.000")
    assert page.get_by_text("votes for owl").count() == 10


def test_evaluate(show, checkout, tmp_path):
    table = docsim.evaluate(checkout / "data-sample/pairs.csv", terms="words", weighting="tf", output=tmp_path)
    page = show(tmp_path)

    assert page.locator("#ranking td:first-child").all_inner_texts() == table.method.unique().tolist()
    assert page.inner_text("#best") == f"--preset {table.method[0]}"
    expect(page.locator("#curve canvas")).to_be_visible()


def test_score_and_explain(show, corpus, tmp_path):
    pairs = pd.DataFrame({"id": corpus.id, "text_a": corpus.text, "text_b": corpus.text[::-1].to_numpy()})
    pairs.loc[1500] = ["mine", "He bought a car.", "He bought an automobile."]
    table = docsim.score(pairs, output=tmp_path / "score")
    page = show(tmp_path / "score")
    assert page.get_attribute("#list .pair", "data-pair") == table.id[table.alignment.idxmax()] == "mine"
    assert "car ~ automobile" in page.locator("#list > li:first-child .term").all_inner_texts()
    page.select_option("#order", "As in the input")
    expect(page.locator("#list .pair").first).to_have_attribute("data-pair", "d0000")

    table = docsim.explain(corpus, "d0000", "d0003", terms="words", output=tmp_path / "explain")
    page = show(tmp_path / "explain")
    assert page.locator("#contributions .number").all_inner_texts() == [f"{each:.4f}" for each in table.contribution]
    page.click("#by-Term")
    assert page.locator("#contributions td:first-child").all_inner_texts() == sorted(table.term)


def test_a_night(show, corpus, tmp_path):
    (tmp_path / "job.conf").write_text("command = neighbors\ninput = in.csv\noutput = out\nterms = words\n")
    edited = corpus[1:].assign(text=lambda rows: rows.text.mask(rows.id == "d1000", "fox1 fox2"))
    for night in (corpus[:-1], edited):
        night.to_csv(tmp_path / "in.csv", index=False)
        subprocess.run(["docsim", "run", tmp_path / "job.conf"], check=True)
    page = show(max((tmp_path / "out/runs").iterdir()))

    changes = [page.inner_text(f"#{kind} li") for kind in ("added", "changed", "removed")]
    assert changes == ["Story 2499", "Story 1000", "d0000"]
    assert page.locator("#runs tbody tr").count() == 2
