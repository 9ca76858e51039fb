import pytest
from hypothesis import given
from hypothesis import strategies as st

from lm.textfile import read_text


@given(
    names=st.lists(st.sampled_from(["Déjà Vu", "Björk", "Кино", "강남스타일", "÷", "½", "Help!"])),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_unicode_is_read_as_written(tmp_path_factory, names, encoding):
    path = tmp_path_factory.getbasetemp() / "names.txt"
    path.write_text("\n".join(["title", *names]), encoding)
    assert read_text(path, 1 << 20).splitlines() == ["title", *names]


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"x" * ((1 << 20) + 1))
    with pytest.raises(ValueError, match="larger than 1 MB"):
        read_text(tmp_path / "big", 1 << 20)
