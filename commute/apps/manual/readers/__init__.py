"""From a file to its sections."""

from pathlib import Path

from commute.apps.manual.sections import Section, split
from commute.model.errors import CommuteError

HTML = (".html", ".htm", ".xhtml")
MARKDOWN = (".md", ".markdown", ".txt")


def read(path: Path) -> list[Section]:
    """At least one section, or else a CommuteError that says why not."""
    try:
        return _read(path)
    except OSError as error:
        raise CommuteError(f"Cannot add {path}: {error.strerror}.") from error
    except ValueError as error:
        raise CommuteError(f"Cannot add {path}: {error}.") from error


def _read(path: Path) -> list[Section]:
    from commute.apps.manual.readers import markup, pdf  # their libraries are slow to import

    if not path.is_file() and path.stat():
        raise ValueError("it is not a file")
    if not path.stat().st_size:
        raise ValueError("it is empty")
    if pdf.is_pdf(path):
        blocks = pdf.read(path)
    elif path.suffix.lower() in HTML:
        blocks = markup.read_html(path)
    elif path.suffix.lower() in MARKDOWN:
        blocks = markup.read_markdown(path)
    elif path.suffix.lower() == ".pdf":
        raise ValueError("it is not a PDF, despite its name; download it again")
    else:
        raise ValueError("a manual must be a PDF, HTML or Markdown file")
    if not (sections := split(blocks)):
        raise ValueError("it has no headings with text under them")
    return sections
