"""The referee: it loads the bots, has every pair meet, and keeps watch meanwhile."""

import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from longsuit_widget.study.league import LeagueError
from longsuit_widget.study.league.clock import TICK
from longsuit_widget.study.league.contestant import Contestant, OutError
from longsuit_widget.study.league.entries import Entry
from longsuit_widget.study.league.open_files import allow_open_files
from longsuit_widget.study.league.outcome import Outcome
from longsuit_widget.study.league.pairing import Pairing, luck_for
from longsuit_widget.study.league.quota import SAMPLE, games_per_pair
from longsuit_widget.study.league.settings import Settings
from longsuit_widget.study.league.standings import Tally, rank

_CENSUS = 0.5  # seconds between looks at the bots that are idle, too
_SLOW = 0.01  # seconds for a move


class Progress(NamedTuple):
    played: int
    planned: int
    slowest: str


class Season:
    """A bot that fails is out and its games are void: the rest finish as if it had not entered."""

    def __init__(self, entries: Sequence[Entry], settings: Settings) -> None:
        self._entries, self._settings = entries, settings
        self._unloaded = deque(entries)
        self._contestants: list[Contestant] = []
        self._loaded: list[Contestant] = []
        self._pairings: list[Pairing] = []
        self._waiting: deque[Pairing] = deque()
        self._loading: dict[Future[None], Contestant] = {}
        self._playing: dict[Future[None], Pairing] = {}
        self._quota = 0

    def play(self, stop: threading.Event, show: Callable[[Progress], None]) -> Outcome:
        """Setting `stop` ends it early."""
        allow_open_files(4 * len(self._entries) + 100)  # each bot takes two pipes
        with tempfile.TemporaryDirectory(prefix="longsuit-", ignore_cleanup_errors=True) as homes:
            threads = ThreadPoolExecutor(2 * self._settings.workers)
            try:
                self._referee(threads, Path(homes), stop, show)
            finally:
                for contestant in self._contestants:
                    contestant.stop()
                threads.shutdown()
                for contestant in self._contestants:
                    contestant.close()
        return self._outcome()

    def _referee(
        self,
        threads: ThreadPoolExecutor,
        homes: Path,
        stop: threading.Event,
        show: Callable[[Progress], None],
    ) -> None:
        deadline, next_census = time.monotonic() + 60 * self._settings.minutes, 0.0
        while not stop.is_set():
            now, idle = time.monotonic(), not (self._loading or self._playing)
            census = idle or now >= next_census
            self._watch(everyone=census)
            self._collect()
            if census:
                next_census = now + _CENSUS
                self._replan()
                show(self._progress())
            self._start_loading(threads, homes)
            self._start_playing(threads, overtime=now >= deadline)
            if idle and not (self._loading or self._playing):
                return
            wait([*self._loading, *self._playing], TICK, FIRST_COMPLETED)

    @property
    def _bots_left(self) -> int:
        return len(self._entries) - sum(1 for each in self._contestants if each.failure)

    def _watch(self, everyone: bool) -> None:
        for contestant in self._contestants:
            if everyone and contestant.is_asked:
                contestant.look_for_its_processes()
            if everyone or contestant.is_asked:
                contestant.watch()

    def _collect(self) -> None:
        for future in [each for each in [*self._loading, *self._playing] if each.done()]:
            with suppress(OutError):
                future.result()
            if future in self._playing:
                self._waiting.append(self._playing.pop(future))
            else:
                self._admit(self._loading.pop(future))

    def _replan(self) -> None:
        """The quota moves as bots drop out and as the length of the games becomes known."""
        self._pairings = [each for each in self._pairings if _stands(each)]
        lengths = [length for each in self._pairings for length in each.lengths[:SAMPLE]]
        self._quota = games_per_pair(self._settings.games, self._bots_left, lengths)
        unfinished = (
            each
            for each in self._pairings
            if len(each.shares) < self._quota and each not in self._playing.values()
        )
        self._waiting = deque(sorted(unfinished, key=lambda each: len(each.shares)))

    def _admit(self, newcomer: Contestant) -> None:
        for opponent in self._loaded:
            one, other = sorted((newcomer, opponent), key=lambda each: each.entry.name)
            if _stands(pairing := Pairing(one, other, self._settings)):
                self._pairings.append(pairing)
                self._waiting.appendleft(pairing)
        self._loaded.append(newcomer)

    def _start_loading(self, threads: ThreadPoolExecutor, homes: Path) -> None:
        """Loading has threads of its own, so that a file that hangs holds up no game."""
        while self._unloaded and len(self._loading) < self._settings.workers:
            entry = self._unloaded.popleft()
            try:
                contestant = Contestant(entry, self._settings, homes / str(len(self._contestants)))
            except OSError as error:
                raise LeagueError(f"cannot start a process for {entry.name}: {error}") from None
            self._contestants.append(contestant)
            luck = luck_for("load", self._settings.seed, entry.name)
            self._loading[threads.submit(contestant.load, luck)] = contestant

    def _start_playing(self, threads: ThreadPoolExecutor, overtime: bool) -> None:
        """A bot plays one game at a time, from start to end, as it would at the table."""
        if not any(each.entry.path and not each.failure for each in self._loaded):
            return
        quota = 2 if overtime else self._quota
        while len(self._playing) < self._settings.workers:
            if not (pairing := self._take_next(quota)):
                break
            self._playing[threads.submit(pairing.play_a_spell, quota)] = pairing

    def _take_next(self, quota: int) -> Pairing | None:
        """Slow bots go last, so that they cost the others no games.

        But there is no ranking until every pair has met, so one worker sees to that early.
        """
        engaged = {bot for each in self._playing.values() for bot in (each.one, each.other)}
        free = {bot for bot in self._loaded if not bot.failure} - engaged
        slow = {bot for bot in self._loaded if bot.pace >= _SLOW}
        choices = [(free - slow, quota), (free, quota)]
        if not slow & engaged:
            choices.insert(0, (free, 1))
        for bots, games in choices:
            for pairing in self._waiting:
                if len(pairing.shares) < games and pairing.one in bots and pairing.other in bots:
                    self._waiting.remove(pairing)
                    return pairing
        return None

    def _slowest(self) -> str:
        bots = [each for each in self._loaded if not each.failure and each.pace >= _SLOW]
        bots.sort(key=lambda each: -each.pace)
        return ", ".join(f"{each.entry.name} ({each.pace:.2g} s a move)" for each in bots[:3])

    def _progress(self) -> Progress:
        pairs = self._bots_left * (self._bots_left - 1) // 2
        played = sum(min(len(each.shares), self._quota) for each in self._pairings)
        return Progress(played, pairs * self._quota, self._slowest())

    def _outcome(self) -> Outcome:
        survivors = [each for each in self._contestants if not each.failure]
        tallies = {}
        for pairing in filter(_stands, self._pairings):
            # What was played beyond the final quota depends on timing, so it must not count.
            if shares := pairing.shares[: self._quota]:
                one, other = pairing.one.entry, pairing.other.entry
                wins, games = sum(shares), len(shares)
                tallies[one, other] = Tally(wins, games)
                tallies[other, one] = Tally(games - wins, games)
        entries = [each.entry for each in survivors] + list(self._unloaded)
        all_met = len(tallies) == len(entries) * (len(entries) - 1)
        has_students = any(entry.path for entry in entries)
        return Outcome(
            settings=self._settings,
            standings=rank(entries, tallies) if tallies and all_met and has_students else [],
            tallies=tallies,
            failures=[each.failure for each in self._contestants if each.failure],
            notes={each.entry: each.notes for each in self._contestants if each.notes},
            slowest=self._slowest(),
            stopped_early=any(tally.games < self._quota for tally in tallies.values()),
        )


def _stands(pairing: Pairing) -> bool:
    return not (pairing.one.failure or pairing.other.failure)
