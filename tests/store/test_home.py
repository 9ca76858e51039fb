import pytest

from commute.model.errors import CommuteError
from commute.store.home import Home


def test_the_argument_comes_before_the_variable_before_xdg(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("COMMUTE_HOME", str(tmp_path / "variable"))
    assert Home.at(tmp_path / "argument").root == tmp_path / "argument"
    assert Home.at().root == tmp_path / "variable"
    monkeypatch.delenv("COMMUTE_HOME")
    assert Home.at().root == tmp_path / "data" / "commute"


def test_a_new_home_is_private(tmp_path):
    assert Home.at(tmp_path / "a" / "b").root.stat().st_mode & 0o777 == 0o700


def test_a_file_is_no_home(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CommuteError, match=r"Cannot use .*file as a home folder"):
        Home.at(tmp_path / "file")
