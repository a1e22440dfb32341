import pytest
from nltk import Tree
from playwright.sync_api import sync_playwright

from nltk_mbsp import MemoryBasedChunker
from nltk_mbsp.eval import load_conll2000, score_chunker, score_trees


@pytest.fixture(scope="module")
def show(program, tmp_path_factory):
    """Opens a report's page. Script errors and requests for other files fail the tests."""
    path, problems = tmp_path_factory.mktemp("page") / "report.html", []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda r: r.url == path.as_uri() or problems.append(r.url))

        def open_page(report, **options):
            report.to_html(path, **options)
            page.goto(path.as_uri())
            return page

        yield open_page
    assert not problems


def test_filters_and_neighbours(show, nltk_data):
    nltk_data("corpora/conll2000")
    gold = load_conll2000("test")
    report = score_chunker(MemoryBasedChunker(gold[:100]), gold[100:220])
    page = show(report)
    assert page.locator("article").count() == 50
    page.click("#more")
    assert page.locator(".error").count() == len(report.errors)
    page.select_option("#type", "NP")
    page.select_option("#kind", "merged")
    wanted = [error for error in report.errors if error.kind == "merged" and "NP" in error.types]
    assert page.locator(".error").count() == len(wanted) > 0
    page.locator("summary").first.click()
    assert "sentence " in page.locator(".why table").first.inner_text()
    gold_box, guess_box = (page.locator(f".{x}").first.bounding_box() for x in ("gold", "guess"))
    assert gold_box["y"] + gold_box["height"] <= guess_box["y"]


def test_corpus_text_stays_text(show):
    words = ["</script><i>a</i>", "<!--", "&amp;", "{title}"]
    leaves = [(word, "<i>") for word in words]
    report = score_trees([Tree("S", leaves)], [Tree("S", [Tree("<i>NP", leaves)])])
    page = show(report, title="<i>title")
    assert page.locator("i").count() == 0
    assert page.locator(".guess").all_text_contents() == words
    assert page.inner_text("h1") == "<i>title"
