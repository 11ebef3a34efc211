"""`teachkit exam`: what is on the pages, and that no second run loses a key."""

import json
import shutil
import subprocess

import pytest

from teachkit.cli import main
from teachkit.course.exam import pages
from teachkit.practice import TOPICS, question
from tests.russian import english_in

TITLE = 'Контрольная #panic() $x$ *a* `b` <c> "d" \\'


def run(folder, *words):
    return main(["exam", str(folder), *words])


def pages_of(path):
    command = ["pdftotext", "-enc", "UTF-8", path, "-"]
    return subprocess.check_output(command, encoding="utf-8").split("\f")[:-1]


def files(folder):
    return {it.relative_to(folder).as_posix(): it.read_bytes() for it in folder.rglob("*.*")}


def key_of(folder):
    return json.loads((folder / "teacher/key.json").read_text())


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    words = "--topics escape dijkstra solve --variants 2 --seed 7 --title".split()
    assert run(folder, *words, TITLE) == 0
    return folder


@pytest.fixture
def folder(written, tmp_path):
    return shutil.copytree(written, tmp_path / "copy")


def test_the_key_has_each_variant_and_topic(written):
    key = key_of(written)
    topics = ["escape", "dijkstra", "solve"]
    assert [(it["variant"], it["topic"]) for it in key] == [(n, t) for n in (1, 2) for t in topics]
    assert all(it.keys() == {"variant", "topic", "given", "answer"} for it in key)


def test_answers_are_in_the_key_alone_and_the_title_stays_text(written):
    paper, key = ("".join(pages_of(written / it)) for it in ("exam.pdf", "teacher/key.pdf"))
    assert TITLE in paper and TITLE in key
    for entry in key_of(written):
        answer = entry["answer"]
        shown = ["".join(map(str, x)) for x in answer.get("solutions", [])]
        shown += [" → ".join(answer["path"])] if "path" in answer else []
        shown += [str(tuple(answer["layers"][-1][0]))] if "layers" in answer else []
        assert shown and all(it in key and it not in paper for it in shown)


def test_each_variant_starts_on_a_new_leaf(written):
    firsts = [n for n, page in enumerate(pages_of(written / "exam.pdf")) if TITLE in page]
    assert len(firsts) == 2 and all(n % 2 == 0 for n in firsts)


@pytest.mark.slow
@pytest.mark.parametrize("topic", TOPICS)
def test_the_largest_question_fits_a_first_page_of_letter(topic, tmp_path):
    (path := tmp_path / "one.pdf").write_bytes(
        pages.papers([[question(topic, 0, 3)]], "", "letter")[0]
    )
    assert len(pages_of(path)) == 1
    assert b"/MediaBox[0 0 612 792]" in path.read_bytes().replace(b"Box [", b"Box[")


def test_a_seed_gives_the_same_papers_and_none_gives_others(tmp_path):
    for name, seed in ("a", ["--seed", "x"]), ("b", ["--seed", "x"]), ("c", []), ("d", []):
        assert run(tmp_path / name, "--topics", "heap", *seed) == 0
    assert files(tmp_path / "a") == files(tmp_path / "b")
    assert key_of(tmp_path / "c") != key_of(tmp_path / "d")


def test_a_second_run_without_a_seed_changes_nothing(tmp_path):
    assert run(tmp_path, "--topics", "heap") == 0
    before = files(tmp_path)
    assert run(tmp_path, "--topics", "heap") == 0
    assert files(tmp_path) == before


@pytest.mark.parametrize("other", ["--seed 8", "--level 1", "--variants 1", "--topics escape"])
def test_other_papers_never_replace_a_key(folder, other):
    before = files(folder)
    assert run(folder, *other.split()) == 2
    assert files(folder) == before


def test_more_variants_keep_the_old_ones(folder):
    before = key_of(folder)
    assert run(folder, "--variants", "3", "--paper", "Letter") == 0
    assert key_of(folder)[:6] == before and len(key_of(folder)) == 9


def test_a_lost_file_is_written_again_and_the_others_are_left(folder):
    (folder / "teacher/key.pdf").write_bytes(b"with the teacher's notes")
    before = files(folder)
    (folder / "exam.pdf").unlink()
    assert run(folder) == 0
    assert files(folder) == before


@pytest.mark.parametrize("record", [None, b"{", b'{"version": 2}'])
def test_papers_of_unknown_origin_are_left_alone(folder, record):
    path = folder / "teacher/exam.json"
    path.write_bytes(record) if record else path.unlink()
    before = files(folder)
    assert run(folder, "--topics", "heap") == 2
    assert files(folder) == before


@pytest.mark.parametrize(
    "words",
    ["", "--topics dikstra", "--topics ,"]
    + [f"--topics heap {it}" for it in ("--variants 0", "--variants 9999", "--level 4")]
    + [f"--topics heap {it}" for it in ("--paper a5", "--seed=", "--title " + "x" * 201)],
)
def test_bad_input_is_one_line_and_writes_nothing(words, tmp_path, capsys):
    assert run(tmp_path / "new", *words.split()) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert not (tmp_path / "new").exists()


def test_the_help_names_every_topic(capsys):
    main(["exam", "--help"])
    assert ", ".join(TOPICS) in " ".join(capsys.readouterr().out.split())


def test_another_language_gives_the_same_variants_with_no_english(tmp_path, capsys):
    assert run(tmp_path, "--topics", *TOPICS, "--level", "1") == 0
    key = key_of(tmp_path)
    capsys.readouterr()
    assert run(tmp_path, "--lang", "ru") == 0
    assert run(tmp_path, "--variants", "2") == 0  # the folder keeps its language
    assert key_of(tmp_path)[: len(key)] == key
    pages = pages_of(tmp_path / "exam.pdf") + pages_of(tmp_path / "teacher/key.pdf")
    assert "Вариант 2" in "".join(pages)
    words = english_in("".join(pages) + capsys.readouterr().out)
    assert not [it for it in words if not it.isupper()]  # a variant's code may be all letters
