"""A switch belongs to the mode that it was made in, and each mode knows who sits at its table."""

import json

import pytest
from table.fake_browser import freshly_dealt, sit

from longsuit_widget import Rules
from longsuit_widget.table.insight import inspection


def switches(browser):
    study = browser.frame["study"]
    assert (browser.table.inspect, browser.table.hints) == (study["inspector"], study["hints"])
    return {name for name in ("inspector", "hints", "unrated") if study[name]}


def inspected():
    game = freshly_dealt("7H 3C 4H | 9H 7D", "5H")
    return sit(game, seed=1, level=1, inspect=True).play("7H")


@pytest.mark.parametrize("aid", ["hints", "inspector"])
@pytest.mark.parametrize("way_out", ["back", "seek", "close the review"])
def test_an_aid_switched_on_in_a_second_try_ends_with_it_and_the_match_counts(aid, way_out):
    browser = sit(rules=Rules(target=100, hand_size=2), seed=3, level=1).do("deal")
    while not browser.round["result"]:
        browser.step()
    assert not browser.over
    browser.do("show", what="review", on=True).do("branch", at=0, retry=True)
    assert switches(browser.do("show", what=aid, on=True)) == {aid}
    if way_out == "close the review":
        browser.do("show", what="review", on=False)
    else:
        browser.do(way_out, **({"round": 0, "at": 0} if way_out == "seek" else {}))
    assert switches(browser) == set()
    assert switches(browser.do("show", what="review", on=False).do("next")) == set()
    assert browser.finish().frame["results"]["house"]["played"] == 1


@pytest.mark.parametrize("in_a_what_if", [True, False])
def test_hints_switched_on_while_watching_end_with_the_watching(in_a_what_if):
    browser = sit(seed=2).do("deal", watch=True).do("step")
    if in_a_what_if:
        browser.do("branch", at=1, retry=False)
    assert browser.do("show", what="hints", on=True).frame["study"]["hints"]
    if in_a_what_if:
        assert not browser.do("back").frame["study"]["hints"]
    assert switches(browser.do("deal")) == set()


def test_your_own_switches_are_put_aside_while_you_watch():
    browser = sit(seed=2, hints=True).do("deal", watch=True)
    assert switches(browser) - {"unrated"} == {"inspector"}
    assert switches(browser.do("deal", watch=True).do("leave")) == {"hints"}


def test_closing_the_inspector_keeps_a_what_if_and_hides_its_cards():
    browser = inspected().do("branch", at=0, retry=False).play("4H")
    tried = browser.table.what_if.moves
    browser.do("show", what="inspector", on=False)
    assert (browser.table.what_if.moves, browser.state["_inspection"]) == (tried, None)
    assert browser.say("deal") == "Go back to the real game first."
    assert len(browser.step().table.what_if.moves) > len(tried)
    assert browser.do("branch", at=0, retry=False).table.what_if.moves == ()
    assert switches(browser.do("back")) == {"inspector", "unrated"}


def test_why_in_a_what_if_names_only_those_who_sit_there():
    game = freshly_dealt("7H 3C | 9H 7D", "5H")
    browser = sit(game, inspect=True, hints=True, names=["Ann", "Rex"]).play("7H")
    browser.do("branch", at=1, retry=False).analysed()
    assert [seat["name"] for seat in browser.round["seats"]] == ["Sol", "You"]
    said = json.dumps(browser.state["_hint"])
    assert "Sol" in said
    assert "Ann" not in said
    assert "Rex" not in said


def test_closing_a_review_goes_back_to_where_it_was_opened():
    browser = inspected().finish().do("seek", round=0, at=1)
    browser.do("show", what="review", on=True).do("seek", round=0, at=2)
    assert browser.do("show", what="review", on=False).frame["study"]["timeline"]["at"] == 1


def test_the_inspector_works_out_only_what_has_changed(monkeypatch):
    calls = []

    def counted(function):
        return lambda *arguments: calls.append(function.__name__) or function(*arguments)

    browser = inspected()
    for name in ("log_of", "subject_of"):
        monkeypatch.setattr(inspection, name, counted(getattr(inspection, name)))
    browser.do("show", what="hints", on=True).do("seek", round=0, at=1)
    assert calls == ["subject_of"]
