import pytest
from fpdf import FPDF
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from benchmarks.manual.questions import TARNWICK
from benchmarks.manual.typesetting import PIPIT, typeset
from commute.apps.manual import demo
from commute.apps.manual.readers import pdf, read
from commute.model.errors import CommuteError

MARKDOWN = """---
title: Handbook
---
# Care
## Contents
- [Tyres](#tyres)

## Tyres
Check them **cold** – it’s best.
1. Remove the cap.
2. Press the gauge on.

### Warning
Never overinflate.

| Load | Front | Rear |
|---|---|---|
| Full | 38 psi | 41 psi |

Oil
---
Use `5W-30` &lt;only&gt;.
"""
HTML = """<html><head><title>Handbook</title><style>p {}</style></head><body>
<nav><h2>Menu</h2><a href=#>Home</a></nav><H1>Care</H1><!-- draft -->
<section><header><a name=t><h2>Tyres<a class=headerlink>#</a></h2></a></header>
Check them<br><b>co</b>ld – it’s best.<script>alert(1)</script>
<ol><li><p>Remove the cap.<li>Press the gauge on.</ol>
<div><p><strong>Warning</strong><p>Never overinflate.</div>
<table><tr><th>Load<th>Front<th>Rear<tr><td>Full<td><p>38</p><p>psi</p><td>41 psi</table></section>
<table><tr><td><h2>Oil</h2>Use <code>5W-30</code> &lt;only&gt;.</table>
<footer>All rights reserved.</footer></body></html>
"""
TYRES = [
    "Check them cold – it’s best.",
    "1. Remove the cap.",
    "2. Press the gauge on.",
    "Warning: Never overinflate.",
    "Full: Front 38 psi, Rear 41 psi",
]


def texts(sections):
    return [(s.heading, " ".join(p.text for p in s.paragraphs)) for s in sections]


def draw(path, *pages, user_password=None):
    """Each page is a list of lines, of (text, size) or of (text, size, style)."""
    document = FPDF(unit="pt")
    if user_password is not None:
        document.set_encryption("owner", user_password)
    for lines in pages:
        document.add_page()
        for number, (text, size, *style) in enumerate(lines):
            document.set_font("times", "".join(style), size)
            document.text(60, 80 + 14 * number, text)
    document.output(path)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"), [("a.md", MARKDOWN), ("A.HTM", HTML)], ids=["md", "html"]
)
def test_markup_is_split_by_its_headings(name, text, encoding, tmp_path):
    (path := tmp_path / name).write_text(text, encoding, newline="\r\n")
    assert [(s.chapter, s.heading, [p.text for p in s.paragraphs]) for s in read(path)] == [
        ("Care", "Tyres", TYRES),
        ("Care", "Oil", ["Use 5W-30 <only>."]),
    ]


@pytest.mark.parametrize(
    ("columns", "outline", "across"),
    [(1, True, False), (2, True, True), (2, False, False), (3, False, True)],
)
def test_a_typeset_manual_reads_back_word_for_word(columns, outline, across, tmp_path):
    original = read(TARNWICK)
    pages = typeset(original, path := tmp_path / "a.pdf", columns, outline, across)
    sections = read(path)
    assert texts(sections) == texts(original)
    assert [section.paragraphs[0].page for section in sections] == pages


def test_the_demos_pdf_is_up_to_date():
    assert texts(read(demo.MANUAL)) == texts(read(PIPIT))


def test_contents_and_index_are_dropped_and_a_boxed_warning_is_no_heading(tmp_path):
    topics = ["Brakes", "Fuses", "Horn", "Lamps", "Oil", "Wipers"]
    path = draw(
        tmp_path / "a.pdf",
        [("In this book", 18), *((f"{topic} . . . . . . . . 2", 10) for topic in topics)],
        [
            *[("Brakes", 10, "B"), ("Press the pedal firmly and keep on steering the car.", 10)],
            *[("WARNING", 14, "B"), ("Do not pump the pedal.", 10, "B")],
            *[("Horn", 10, "B"), ("Press the middle of the steering wheel to sound it.", 10)],
        ],
        [(f"{topic}, {2 - n % 2}", 10) for n, topic in enumerate(topics)],
    )
    assert texts(read(path)) == [
        (
            "Brakes",
            "Press the pedal firmly and keep on steering the car. WARNING: Do not pump the pedal.",
        ),
        ("Horn", "Press the middle of the steering wheel to sound it."),
    ]


def test_a_pdf_with_no_headings_is_split_by_page(tmp_path):
    lines = "The jack is under the floor of the boot.", "The fuses are behind the glove box lid."
    path = draw(tmp_path / "a.pdf", *([(line, 10)] for line in lines), user_password="")
    assert texts(read(path)) == [("Page 1", lines[0]), ("Page 2", lines[1])]


@pytest.mark.parametrize("size", [10, 14])
def test_pages_that_are_much_alike_keep_their_text_in_any_type(size, tmp_path):
    body = ["Fuse {} guards a circuit, which stops working when", "the strip inside it has melted."]
    pages = [
        [(f"Fuse {name}", size), *((line.format(n), 10) for line in body)]
        for n, name in enumerate("ABCDEF")
    ]
    assert texts(read(draw(tmp_path / "a.pdf", *pages))) == [
        (f"Fuse {name}", " ".join(body).format(n)) for n, name in enumerate("ABCDEF")
    ]


def _scan(path):
    Image.new("L", (200, 300), 200).save(path, save_all=True)


BAD = {
    "scanned.pdf": (_scan, "no text, only scanned"),
    "stamped.pdf": (
        lambda p: draw(p, *[[("Scanned by the office's own copying machine", 8)]] * 12),
        "scanned",
    ),
    "locked.pdf": (lambda p: draw(p, [("Oil", 10)], user_password="secret"), "encrypted"),
    "half.pdf": (demo.MANUAL.read_bytes()[:-200], "cut off"),
    "mangled.pdf": (b"%PDF-1.4\nnothing\n%%EOF", "damaged"),
    "login.pdf": (b"<html><h1>Sign in</h1>first</html>", "not a PDF"),
    "half.html": (HTML.encode()[:260], "cut off"),
    "deep.html": (b"<h1>A</h1>" + b"<div>" * 300, "nested"),
    "deeper.html": (b"<h1>A</h1>" + b"<div>" * 500_000, "nested"),
    "flat.md": (b"Only a line of text.", "no headings"),
    "empty.md": (b"", "empty"),
    "manual.docx": (b"PK\x03\x04", "PDF, HTML or Markdown"),
    "folder.md": (lambda p: p.mkdir(), "not a file"),
    "absent.md": (lambda p: None, "No such file"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_with_its_cause(name, tmp_path):
    content, cause = BAD[name]
    path = tmp_path / name
    content(path) if callable(content) else path.write_bytes(content)
    with pytest.raises(CommuteError, match=f"{name}: .*{cause}"):
        read(path)


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(pdf, "MAX_PAGES", 2)
    with pytest.raises(CommuteError, match="more than 2 pages"):
        read(demo.MANUAL)


@given(st.data())
def test_a_spoilt_file_is_read_or_refused(tmp_path_factory, data):
    name, whole = data.draw(
        st.sampled_from(
            [
                ("a.pdf", demo.MANUAL.read_bytes()),
                ("a.html", HTML.encode()),
                ("a.md", MARKDOWN.encode()),
            ]
        )
    )
    at = data.draw(st.integers(0, len(whole)))
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(whole[:at] + data.draw(st.binary(max_size=9)) + whole[at + 5 :])
    try:
        assert all(section.heading and section.paragraphs for section in read(path))
    except CommuteError as error:
        assert name in str(error)
