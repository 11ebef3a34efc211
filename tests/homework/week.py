"""One week's homework, driven through the commands as a teacher would."""

import csv
import io
import zipfile

import nbformat
from nbformat.v4 import new_code_cell

from teachkit.cli import main
from teachkit.course.homework.assignment import file_name

PUZZLE, FUNCTION, ARGUMENT = "5 puzzle", "5 function", "5 argument"


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def table(data, separator=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


class Week:
    def __init__(self, folder, capsys):
        self.folder, self.teacher, self.capsys = folder, folder / "teacher", capsys
        self.book, self.batches = self.teacher / "marks.csv", 0

    def command(self, *words, status=0):
        assert main(list(map(str, words))) == status, self.capsys.readouterr()
        said = self.capsys.readouterr()
        assert len(said.err.splitlines()) == bool(status)
        return (said.out + said.err).replace(str(self.folder.parent), "")

    def assign(self, roster, *words, name="roster.csv", lesson="5", status=0):
        path = self.folder.parent / name
        path.write_bytes(roster.encode() if isinstance(roster, str) else roster)
        return self.command("assign", path, self.folder, "--lesson", lesson, *words, status=status)

    def work(self, id, puzzle=4, function=4, argument=""):
        """Their sheet, with a last cell that tells the stand-in for the sandbox what it earns."""
        notebook = nbformat.read(self.folder / "students" / file_name(id) / "homework.ipynb", 4)
        notebook.cells.append(new_code_cell(repr((puzzle, function, argument)), id="earns"))
        return nbformat.writes(notebook).encode()

    def mark(self, files=None, name="inbox", status=0):
        """Hand in these files, in a new folder or zip of that name."""
        if files is None:
            return self.command("mark", self.folder, status=status)
        self.batches += 1
        top = self.folder.parent / f"{self.folder.name}-batch{self.batches}" / name
        top.parent.mkdir()
        if name.endswith(".zip"):
            top.write_bytes(files if isinstance(files, bytes) else zipped(files))
        else:
            top.mkdir()
            for path, data in files.items():
                (top / path).parent.mkdir(parents=True, exist_ok=True)
                (top / path).write_bytes(data)
        return self.command("mark", self.folder, top, status=status)

    @property
    def rows(self):
        headings, *rows = table(self.book.read_bytes())
        return {row["id"]: row for it in rows if (row := dict(zip(headings, it, strict=True)))}

    @property
    def standings(self):
        return {id: (row["status"], float(row["total"])) for id, row in self.rows.items()}

    def save(self, rows, separator=","):
        """Write marks.csv as a spreadsheet would, from rows by id."""
        headings = list(dict.fromkeys(column for row in rows.values() for column in row))
        writer = csv.DictWriter(text := io.StringIO(), headings, delimiter=separator)
        writer.writeheader()
        writer.writerows(rows.values())
        self.book.write_bytes(text.getvalue().encode("utf-8-sig"))

    def type(self, id, cells):
        rows = self.rows
        rows[id] |= cells
        self.save(rows)

    def page(self, name):
        return (self.teacher / f"{name}.html").read_text()

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}
