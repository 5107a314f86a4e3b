"""What a bot prints is caught by its own thread, and kept short."""

import sys
import threading
import weakref

from longsuit_widget.bots.runner.printing import CUT, MOST_LINES, Printout, announce, caught


def test_the_first_lines_are_kept_and_shown_only_if_asked(capsys):
    outer, inner = Printout(), Printout(echo=True)
    with caught(outer), caught(inner):
        for number in range(1000):
            print(number, file=sys.stderr if number % 2 else sys.stdout)
        announce("ours")
    lines = "".join(f"{number}\n" for number in range(MOST_LINES))
    assert outer.text == inner.text == lines + CUT
    assert tuple(capsys.readouterr()) == ("", "ours\n")


def test_threads_that_overlap_keep_their_own_and_leave_the_streams_as_they_were(capsys):
    streams, ours, theirs = (sys.stdout, sys.stderr), Printout(), Printout()
    begun, go_on = threading.Event(), threading.Event()

    def other():
        with caught(theirs):
            begun.set()
            go_on.wait()
            print("theirs")

    thread = threading.Thread(target=other)
    with caught(ours):
        thread.start()
        begun.wait()
        print("ours")
    print("free")
    go_on.set()
    thread.join()
    assert (ours.text, theirs.text, capsys.readouterr().out) == ("ours\n", "theirs\n", "free\n")
    assert (sys.stdout, sys.stderr) == streams


def test_the_stream_outlives_a_print_that_another_thread_may_have_begun():
    with caught(Printout()):
        stream = weakref.ref(sys.stdout)
    assert stream() is not None
