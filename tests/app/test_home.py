"""The folder for saved data."""

from longsuit_widget.home import data_folder


def test_longsuit_home_moves_it_and_nothing_is_created(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LONGSUIT_HOME", "saves")
    assert data_folder() == tmp_path / "saves"
    assert not data_folder().exists()


def test_an_empty_longsuit_home_is_not_the_working_folder(monkeypatch):
    monkeypatch.setenv("LONGSUIT_HOME", "")
    assert data_folder().name == "longsuit"
    assert data_folder().is_absolute()
