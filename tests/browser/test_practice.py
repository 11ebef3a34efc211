"""The practice widget's line and keypad, in a real JupyterLab."""

from playwright.sync_api import expect

from teachkit.practice import question

CELLS = ['from teachkit.practice import Practice\nPractice("bfs")']


def test_steps_are_typed_or_tapped_and_a_wrong_one_stays_to_be_corrected(lesson):
    page, (first, second, *_) = lesson.page, question("bfs", 0, 1).worked()
    line, note, ask = (page.locator(it) for it in (".tk-entry input", ".tk-note", ".tk-ask"))
    line.click()
    page.keyboard.type(first[1].lower() + "\n")
    expect(ask).to_contain_text(first[1])
    expect(line).to_have_value("")
    page.keyboard.type("a\n")
    expect(note).to_contain_text("✗")
    expect(line).to_have_value("a")
    for key in ["⌫", *second[1].split()]:
        page.locator(".tk-keypad").get_by_role("button", name=key, exact=True).click()
    page.keyboard.press("Enter")
    expect(note).to_contain_text("✓")
    expect(line).to_be_focused()
